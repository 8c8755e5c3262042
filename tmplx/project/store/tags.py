"""The inline tags of a pair or a template, as the store keeps them."""

import json

from tmplx.corpus.pair import NO_TAGS, Tag, Tags

BothTags = tuple[Tags, Tags]
UNTAGGED: BothTags = NO_TAGS, NO_TAGS


def load_tags(text: str | None) -> BothTags:
    if not text:
        return UNTAGGED
    source, target = ({token: Tag(*tag) for token, tag in side.items()} for side in json.loads(text))
    return source, target


def dump_tags(tags: BothTags) -> str:
    return json.dumps([dict(side) for side in tags], sort_keys=True) if any(tags) else ""


def tags_in(source: str, target: str, tags: BothTags) -> BothTags:
    """The tags that stand in these patterns. One that an edit has copied from the other side takes its code along."""
    if not any(tags):
        return UNTAGGED
    return (
        {token: tag for token, tag in {**tags[1], **tags[0]}.items() if token in source},
        {token: tag for token, tag in {**tags[0], **tags[1]}.items() if token in target},
    )
