"""Text that stands for a number, a quantity or a date, and so is no category."""

import re

_DIGITS = r"[.,]?\d(?:[\d.,/]|[ \xa0\u202f'](?=\d))*(?:[eE][-+−]?\d+)?"
_SIGN = r"[-+−–]?"
_PREFIX = r"[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF|JPY|CNY|INR|MXN|ARS|COP|CLP|BRL|CAD|AUD|Rs\.?|pH"
_MONTH = r"(?:jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic)[a-z]*\.?"
_ORDINAL = r"(?:st|nd|rd|th|er|ro|do|to|[oaºª])\b"

NUMERAL = re.compile(_SIGN + _DIGITS)
# A known unit, which a whole column may share: the number is then plain.
UNIT = (
    r"%|[°º] ?[CF]?|[kcmµμn]?[gm][²³23]?|[mµμd]?[lL]|k?(?:Hz|W|Wh|J|Pa|cal)|m?V|[mµμn]?s|sec|min|h"
    r"|km/h|m/s|mph|lbs?|oz|in|ft|ppm|mmHg|bpm|mg/d[lL]|days?|d[ií]as?|years?|años?|[kMG]B"
    rf"|{_PREFIX}"
)
WITH_UNIT = re.compile(rf"({_SIGN})({_PREFIX})? ?({_SIGN}{_DIGITS})\s?({UNIT})?")
_QUANTITY = re.compile(
    rf"\(?{_SIGN}(?:{_PREFIX})?\s?{_SIGN}{_DIGITS}"
    rf"(?:[-)]|(?:\s?(?!{_ORDINAL})[^\s\d,;*†?+<>=_-]{{1,12}}[\d.,]*){{0,4}})"
)
_DATE = re.compile(
    r"(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,3}:\d\d|\d+ days?,)(?:[\sT:.,+Z-].{0,30})?"
    r"|(?:19|20)\d\d[- ]?[QWT]\d\d?|[QT][1-4][- /]\d{2,4}|(?:19|20)\d\d-(?:0[1-9]|1[0-2])"
    rf"|(?:[^\W\d]+,? )?(?:\d{{1,4}}\w{{0,2}}[-/ .](?:de )?{_MONTH}|{_MONTH}[-/ ]\d).{{0,30}}",
    re.IGNORECASE,
)
_LONGEST = 60  # characters of a date or a quantity; longer cells are not searched


def is_date(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_DATE.fullmatch(text))


def is_measurement(text: str) -> bool:
    """Whether text may be a number, a quantity or a date: `1.234,5`, `$5`, `1h 30min`, `10°C`."""
    if NUMERAL.fullmatch(text):
        return True
    return len(text) <= _LONGEST and bool(_QUANTITY.fullmatch(text) or _DATE.fullmatch(text))


def is_amount(text: str) -> bool:
    """Whether text is surely a measurement: a date, or a number with at most a known unit.

    `1A` is not, since it may be the name of a class.
    """
    return is_date(text) or (len(text) <= _LONGEST and bool(WITH_UNIT.fullmatch(text)))


def are_measurements(texts: set[str] | list[str]) -> bool:
    """Whether a column with these distinct texts is numeric rather than categorical.

    A fifth of them is enough, so that stray words among numbers are reported.
    """
    return 5 * sum(map(is_measurement, texts)) >= len(texts)


def are_mostly_names(distinct: int, rows: int) -> bool:
    """Whether a column has so many texts that, as categories, they would separate anything."""
    return distinct > max(8, rows / 2)
