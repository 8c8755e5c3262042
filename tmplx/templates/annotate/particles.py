"""Links for the target words that an aligner leaves out because they belong to another word: legt … fest."""

import numpy as np

from tmplx.alignment.links import Links, collect_links
from tmplx.compute.ragged import Ragged, offsets, ranges

FEWEST = 3  # times that the two words must be seen together
REACH = 20  # tokens


def link_particles(source: Ragged, target: Ragged, links: Links, words: np.ndarray, stops: np.ndarray) -> Links:
    """An unlinked word takes the links of a word in its sentence that it mostly comes with, far more than by chance.

    `words` and `stops` mark the target tokens that are words, and that end a sentence.
    """
    tokens, size = target.values.astype(np.int64), int(target.values.max(initial=0)) + 1
    linked_places = target.starts[links.owners] + links.values[:, 1]
    partner = np.full(len(tokens), -1)
    partner[linked_places] = links.values[:, 0]
    sentence = offsets(stops)[:-1] + target.owners
    orphans, hosts = np.flatnonzero(words & (partner < 0)), np.flatnonzero(words & (partner >= 0))
    low = np.maximum(np.searchsorted(sentence[hosts], sentence[orphans]), np.searchsorted(hosts, orphans - REACH))
    high = np.minimum(
        np.searchsorted(sentence[hosts], sentence[orphans], "right"), np.searchsorted(hosts, orphans + REACH)
    )
    sources = source.values[source.starts[target.owners[hosts]] + partner[hosts]].astype(np.int64)
    _, usages, uses = np.unique(sources * size + tokens[hosts], return_inverse=True, return_counts=True)
    nearby = ranges(low, high - low)
    orphan, host, usage = np.repeat(orphans, high - low), hosts[nearby], usages[nearby]

    keys = (usage * size + tokens[orphan]) * 4 + 2 * (orphan > host) + (abs(orphan - host) == 1)
    _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    together = counts[which]
    chance = together / (uses[usage] + 3)
    usual = np.bincount(tokens[orphans], minlength=size)[tokens[orphan]] / max(len(tokens), 1)
    usual *= np.where(abs(orphan - host) == 1, 1, REACH / 2)
    bound = np.flatnonzero((together >= FEWEST) & (chance >= 0.3) & (chance >= 5 * usual))
    bound = bound[np.lexsort((-(chance * np.log(together))[bound], orphan[bound]))]
    bound = bound[np.diff(orphan[bound], prepend=-1) > 0]
    pairs = target.owners[orphan[bound]]
    return collect_links(
        np.concatenate([links.owners, pairs]),
        np.concatenate([links.values[:, 0], partner[host[bound]]]),
        np.concatenate([links.values[:, 1], orphan[bound] - target.starts[pairs]]),
        links.size,
    )
