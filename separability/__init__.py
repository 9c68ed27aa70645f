"""Can one neuron compute this? Exact linear separability, with a proof either way.

>>> import separability as sep
>>> sep.solve("xor").separable
False

Each name is loaded on first use, so that importing the package costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_EXPORTS = {
    "model.convention": ["Convention"],
    "model.errors": ["InputError", "MissingExtra", "SeparabilityError", "Undecided"],
    "model.neuron": ["Network", "Neuron", "Proof"],
    "model.points": ["Dataset", "Points"],
    "model.progress": ["show_progress"],
    "model.table": ["TruthTable"],
    "certificates": ["load_certificates", "save_certificates", "verify"],
    "readers.files": ["read", "read_dataset"],
    "solver.batches": ["solve_many"],
    "solver.result": ["Result"],
    "solver.verdict": ["solve"],
    "analysis.classes": ["multiclass"],
    "analysis.counting": ["census", "count"],
    "analysis.degree": ["lowest_degree"],
    "analysis.exceptions": ["fewest_errors"],
    "analysis.margin": ["max_margin"],
    "analysis.networks": ["smallest_network"],
    "analysis.overlap": ["separation"],
    "analysis.weights": ["minimal_weights"],
    "learners.agreement": ["cross_check"],
    "learners.backpropagation": ["MLP", "train_mlp"],
    "learners.delta": ["delta_rule"],
    "learners.error_correction": ["perceptron", "perceptron_layer"],
    "learners.trace": ["Trace"],
    "figures.choice": ["plot"],
    "figures.training": ["animate"],
    "reports.report": ["Report"],
    "reports.system": ["inequalities"],
    "reports.lesson": ["explain"],
    "classroom.sets": ["ExerciseSet"],
    "classroom.sheets": ["exercises"],
    "classroom.marks": ["mark"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__version__ = "0.1.0"

if TYPE_CHECKING:
    pass
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'separability' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"separability.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
