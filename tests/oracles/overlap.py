from collections import Counter


def overlap(one, other):
    """CW and OC, by their definition."""
    common = (Counter(one) & Counter(other)).total()
    return common, common / max(min(len(one), len(other)), 1)
