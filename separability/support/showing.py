"""The one place where lower layers reach the reports, and only when asked to be shown."""

from typing import Any


def report_of(subject: object, lang: str = "en") -> Any:
    from separability.lessons.display import as_report

    return as_report(subject, lang)


class Displayable:
    """Shows as a table or a short report in Jupyter."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(report_of(self)._repr_html_())
