"""The words that people write for yes and no, and for a value that is missing."""

from collections.abc import Iterable

# The spellings of yes and of no that one writer would use together.
_VOCABULARIES = (
    ({"yes", "y"}, {"no", "n"}),
    ({"sí", "si", "s"}, {"no", "n"}),
    ({"true", "t"}, {"false", "f"}),
    ({"verdadero", "v"}, {"falso", "f"}),
    ({"on"}, {"off"}),
)
TRUE_WORDS = frozenset({"1"}.union(*(yes for yes, _ in _VOCABULARIES)))
FALSE_WORDS = frozenset({"0"}.union(*(no for _, no in _VOCABULARIES)))
TRUTH_WORDS = TRUE_WORDS | FALSE_WORDS
POSITIVE_WORDS = TRUE_WORDS | {"positive", "pos", "positivo", "+"}
NEGATIVE_WORDS = FALSE_WORDS | {"-1", "negative", "neg", "negativo", "-"}
DONT_CARES = frozenset({"x", "-"})
MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "."})


def spell_yes_and_no(words: Iterable[str]) -> bool:
    """Whether these lower-case words say yes and no, and nothing else.

    A lone letter may be a class of its own, as the N of T, F and N is. So it counts only among
    other words of its vocabulary.
    """
    distinct = set(words)
    if not (distinct <= TRUTH_WORDS and distinct & TRUE_WORDS and distinct & FALSE_WORDS):
        return False
    written = distinct - {"0", "1"}
    if all(len(word) > 1 for word in written):
        return True
    return len(written) > 1 and any(written <= yes | no for yes, no in _VOCABULARIES)
