"""How the attempt to generalise one pair against another ends."""

TEMPLATE, SAME, BARE, SCATTERED, BRACKET, UNLINKED, TANGLED, HIDDEN, AGREEMENT, BARE_TARGET, UNMATCHED = range(11)
FEW_WORDS, NO_COUNTERPART, UNEVEN = range(30, 33)  # of the baseline

NO_FRAGMENT = (SAME, BARE, SCATTERED, FEW_WORDS)
"""The outcomes in which the source side alone fails."""

EXPLANATIONS = {
    SAME: "no content word differs",
    BARE: "only function words or punctuation would stay fixed",
    SCATTERED: "the differences lie in too many places",
    BRACKET: "a variable would cut a pair of brackets or quotes",
    UNLINKED: "no target word is linked to the words that differ",
    TANGLED: "the links mix fixed and variable words",
    HIDDEN: "a fixed word's translation would hide in a variable",
    AGREEMENT: "an article would stay fixed while its noun varies",
    BARE_TARGET: "only function words would stay fixed in the target",
    UNMATCHED: "a number, date or placeholder has no equal on the other side",
    FEW_WORDS: "fewer than three different words are shared",
    NO_COUNTERPART: "no three target words occur in just the same pairs as the shared ones",
    UNEVEN: "the variables of the two sides cannot be paired",
}
