"""Rich display in Jupyter."""


class Displayable:
    """The one place where a lower layer calls the reports, and only when a notebook asks."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from separability.reports.notebook import as_html

        return as_html(self)
