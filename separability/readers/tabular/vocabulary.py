"""What a column's name says about its purpose, in English and Spanish."""

import re
from itertools import pairwise, permutations

from separability.readers.naming import fold

_OF_A_DATA_SET = r"(?:class|clase|label|etiqueta|target|objetivo)(?:e?s)?"
_OF_A_CIRCUIT = r"outputs?|out|salidas?|outcome|response|respuesta|result|resultado"
_LABEL_WORD = rf"(?:{_OF_A_DATA_SET}|{_OF_A_CIRCUIT})"
_QUALIFIER = r"(?:the|true|desired|expected|deseada|esperada|value|variable|binary|y)"
_LABEL = re.compile(rf"(?:{_QUALIFIER} )?{_LABEL_WORD}(?: (?:{_LABEL_WORD}|{_QUALIFIER}))?|y true")
_ONE_OF_SEVERAL = re.compile(rf"(?:[yf]|{_LABEL_WORD}) ?\d+|n?and|x?n?or")
_OUTCOME = re.compile(r"survived|alive|died|passed|approved|admit(ted)?|sobrevivio|aprobado")
_COUNT = re.compile(r"yes|no|n|num|obs|total|counts?|freq(uency)?|trials|successes|failures")
_COUNTER = re.compile(
    r"(example|ejemplo|pattern|patron|point|punto|item|instance|trial|day|dia|s|sl|sr|serial)"
    r"( (no|number|num))?"
)
_IDENTIFIER = re.compile(
    r"(?i:id|uuid|row[ _.]?names?|unnamed: ?0[.0-9]*|.*[ _.-]id|id[ _.-].*)|.*[a-z](Id|ID)"
)
_PERHAPS_IDENTIFIER = re.compile(
    r"|#|n[o°]\.?|nr\.?|num|numero|index|idx|indice|fila|key|name|nombre|minterm"
    r"|(row|case|obs|observation|sample|subject|patient|record|caso|muestra|sujeto|paciente)"
    r"([ _.-]?(number|num|no\.?|names?|code number))?"
)


def _words(name: str) -> str:
    """Normalise a name to lower-case words with single spaces, less a final remark in brackets."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\s[(\[].*[)\]]$", "", fold(name[:80]))))


def names_a_label(name: str) -> bool:
    """Whether the name is one such as `class`, `target` or `output`.

    A bare `y` does not count here, since it is as often a coordinate.
    """
    return bool(_LABEL.fullmatch(_words(name)))


def mentions_classes(name: str) -> bool:
    """Whether the name has a word for a data set's label, as `class` and `target_name` do.

    No logic table's output is called so.
    """
    return any(re.fullmatch(_OF_A_DATA_SET, word) for word in _words(name).split())


def names_the_output(name: str) -> bool:
    """Whether the name is a label's, or a bare `y` or `f`."""
    return names_a_label(name) or name.lower() in ("y", "f")


def names_an_outcome(name: str) -> bool:
    """Whether the name is an outcome, such as `survived`.

    Such a name makes no column the label, but it casts doubt on another.
    """
    return bool(_OUTCOME.fullmatch(_words(name)))


def names_one_of_several_outputs(name: str) -> bool:
    """Whether the name is a numbered output, such as `y1`, or a gate, such as `XOR`."""
    return bool(_ONE_OF_SEVERAL.fullmatch(_words(name)))


def names_a_bias(name: str) -> bool:
    return bool(re.fullmatch(r"bias|sesgo|ones?|uno|const(ante?)?|intercept|x0|b", _words(name)))


def names_a_product(name: str, factors: list[str]) -> bool:
    """Whether the name joins two of the factors, as `x1*x2` and `AB` do."""
    bare = re.sub(r"[\s*·×_:.]", "", name)
    return any(bare == a + b for a, b in permutations(factors, 2))


def may_name_a_counter(name: str) -> bool:
    """Whether the name is one that often heads row numbers, such as `example` or `trial no`."""
    return bool(_COUNTER.fullmatch(_words(name)))


def may_name_a_count(name: str) -> bool:
    """Whether the name is one that heads the counts of a contingency table."""
    return bool(_COUNT.fullmatch(_words(name)))


def names_an_identifier(name: str) -> bool:
    """Whether the name is plainly an identifier's, such as `id` or `PassengerId`."""
    return bool(_IDENTIFIER.fullmatch(name[:80]))


def names_a_remark(name: str) -> bool:
    return bool(re.fullmatch(r"(note|remark|comment|comentario|observacion)(e?s)?", _words(name)))


def may_name_an_identifier(name: str) -> bool:
    """Whether the name, such as `name`, `index` or an empty one, often heads an identifier."""
    return bool(_PERHAPS_IDENTIFIER.fullmatch(fold(name[:80])))


def is_series(names: list[str]) -> bool:
    """Whether names count up, as `x1, x2, x3` do, or `a, b, c`, or `2010, 2015, 2020`."""
    if all(len(name) == 1 and name.isalpha() for name in names):
        return all(ord(b) == ord(a) + 1 for a, b in pairwise(names))
    parts = [match for name in names if (match := re.fullmatch(r"(\D*)(\d{1,9})", name))]
    if len(parts) < len(names) or len({match[1] for match in parts}) != 1:
        return False
    steps = {int(b[2]) - int(a[2]) for a, b in pairwise(parts)}
    return len(steps) <= 1 and min(steps, default=1) > 0
