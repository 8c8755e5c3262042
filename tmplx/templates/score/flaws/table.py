"""Every flaw, with the words in which a reviewer is told of it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tmplx.templates.score.flaws import frames, parts, variables
from tmplx.templates.score.sample import Sample


class Flaw(NamedTuple):
    """`found` marks the templates that have it. A `certain` one needs no more than one example to be proven."""

    found: Callable[[Sample], np.ndarray]
    reason: str
    certain: bool = False


FLAWS = (
    Flaw(frames.untranslated, "the target is not translated", certain=True),
    Flaw(frames.lost_negation, "a negation is fixed on one side only", certain=True),
    Flaw(frames.added_aside, "only the target has a remark in brackets"),
    Flaw(frames.frozen_serial, "a month, a day or a numeral is fixed"),
    Flaw(frames.bare, "too little is fixed"),
    Flaw(frames.table_row, "it is a row of numbers"),
    Flaw(frames.frozen_name, "one name varies while another is fixed"),
    Flaw(frames.leaking_link, "a fixed word's translation lies in a variable, or the reverse"),
    Flaw(frames.fixed_article, "an article is fixed while its noun varies"),
    Flaw(variables.cut_word, "a variable cuts a word or a name"),
    Flaw(variables.cut_bracket, "a bracket or quotation is cut"),
    Flaw(variables.cut_phrase, "a variable cuts a phrase"),
    Flaw(variables.no_phrase, "a variable holds more or less than a phrase"),
    Flaw(variables.unlike_fillers, "its few fillers are of different kinds"),
    Flaw(variables.cut_reference, "a variable parts a number or placeholder from its word"),
    Flaw(variables.cut_title, "a variable cuts a name of several words"),
    Flaw(variables.constant_filler, "a variable has the same filler in every example"),
    Flaw(variables.unproven_variable, "no second example shows that its words can vary"),
    Flaw(variables.untyped_unit, "a free variable stands for a number or a placeholder"),
    Flaw(variables.shared_word, "all fillers share a word, which belongs to the fixed text"),
    Flaw(variables.stray_word, "a variable holds target words that translate nothing in it"),
    Flaw(variables.loose_split, "the two parts of a variable do not belong together"),
    Flaw(parts.lone_part, "the part occurs only once", certain=True),
    Flaw(parts.lost_word, "a fixed word of the part has no translation in it"),
    Flaw(parts.half_clause, "the source is a whole clause, but the target is not"),
    Flaw(parts.whole_sentence, "the part is always a whole sentence"),
    Flaw(parts.ragged_start, "the part begins inside a phrase"),
    Flaw(parts.ragged_end, "the part ends inside a phrase"),
)
