"""Which of a column's spellings name the same category."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable

from separability.model.problems.labels import meaning
from separability.model.problems.truth_words import TRUE_WORDS, spell_yes_and_no
from separability.support.errors import listed

_GENOTYPE = re.compile(r"(?:([a-z])\1++)++")  # AaBb, and the credit ratings Aaa and AAA
_NUMBER = re.compile(r"[-+−]?[0-9]{1,99}(?:[.,][0-9]{0,99})?(?:[eE][-+]?[0-9]{1,2})?")
_LETTERS_OF_A_WORD = 3


def identities(
    spellings: list[str], match_case: bool | None, verbatim: bool = False
) -> tuple[list[Hashable], str | None]:
    """For each spelling, what it is compared by; and the doubt, if two may or may not agree.

    `1.0` is `1`, unless the numbers are `verbatim`. `3.10` is never `3.1`.
    """
    texts = [_tidied(text) for text in spellings]
    keys: list[Hashable] = [text if verbatim else _whole_number(text) for text in texts]
    if match_case:
        return keys, None
    folded = [key.casefold() if isinstance(key, str) else key for key in keys]
    if spell_yes_and_no(map(str, folded)):
        return [str(key) in TRUE_WORDS for key in folded], None
    variants = defaultdict(set)
    for key, caseless in zip(keys, folded, strict=True):
        variants[caseless].add(str(key))
    symbols = [
        sorted(group) for key, group in variants.items() if len(group) > 1 and _is_symbol(key)
    ]
    if match_case is False or not symbols:
        return folded, None
    if len(variants) == 1 or all(_GENOTYPE.fullmatch(group[0].lower()) for group in symbols):
        return keys, None
    doubt = (
        f"{listed(symbols[0])} may be one category or several; "
        "say which with --ignore-case or --match-case"
    )
    return keys, doubt


def _tidied(text: str) -> str:
    """Spacing and a full stop at the end, as in `>50K.`, make no new category."""
    return re.sub(r"(?<=[^\W\d])\.$", "", unicodedata.normalize("NFKC", " ".join(text.split())))


def _whole_number(text: str) -> Hashable:
    value = meaning(text) if _NUMBER.fullmatch(text) else text
    return value if isinstance(value, int) else text


def _is_symbol(caseless: Hashable) -> bool:
    """In a symbol such as `a`, `mW` or `Aa`, case may carry meaning. In a word it does not."""
    text = str(caseless)
    return sum(map(str.isalpha, text)) < _LETTERS_OF_A_WORD or bool(_GENOTYPE.fullmatch(text))
