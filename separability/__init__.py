"""Can one neuron compute this? Exact linear separability, with a proof either way.

>>> import separability as sep
>>> sep.solve("xor").separable
False

`__init__.pyi` lists the public names. Each is loaded on first use, so that importing the package
costs next to nothing.
"""

import lazy_loader

from separability.support import showing

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _report_of(subject: object, lang: str) -> showing.Shown:
    from separability.lessons.display import as_report

    return as_report(subject, lang)


showing.reporter = _report_of
