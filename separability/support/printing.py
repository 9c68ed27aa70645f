"""Users' text, made safe to show."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Escape the control characters, which could steer a terminal or break a page."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
