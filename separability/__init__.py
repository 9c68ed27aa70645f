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
    from separability.analysis.classes import multiclass as multiclass
    from separability.analysis.counting import census as census
    from separability.analysis.counting import count as count
    from separability.analysis.degree import lowest_degree as lowest_degree
    from separability.analysis.exceptions import fewest_errors as fewest_errors
    from separability.analysis.margin import max_margin as max_margin
    from separability.analysis.networks import smallest_network as smallest_network
    from separability.analysis.overlap import separation as separation
    from separability.analysis.weights import minimal_weights as minimal_weights
    from separability.certificates import load_certificates as load_certificates
    from separability.certificates import save_certificates as save_certificates
    from separability.certificates import verify as verify
    from separability.classroom.marks import mark as mark
    from separability.classroom.sets import ExerciseSet as ExerciseSet
    from separability.classroom.sheets import exercises as exercises
    from separability.figures.choice import plot as plot
    from separability.figures.training import animate as animate
    from separability.learners.agreement import cross_check as cross_check
    from separability.learners.backpropagation import MLP as MLP
    from separability.learners.backpropagation import train_mlp as train_mlp
    from separability.learners.delta import delta_rule as delta_rule
    from separability.learners.error_correction import perceptron as perceptron
    from separability.learners.error_correction import perceptron_layer as perceptron_layer
    from separability.learners.trace import Trace as Trace
    from separability.model.convention import Convention as Convention
    from separability.model.errors import InputError as InputError
    from separability.model.errors import MissingExtra as MissingExtra
    from separability.model.errors import SeparabilityError as SeparabilityError
    from separability.model.errors import Undecided as Undecided
    from separability.model.neuron import Network as Network
    from separability.model.neuron import Neuron as Neuron
    from separability.model.neuron import Proof as Proof
    from separability.model.points import Dataset as Dataset
    from separability.model.points import Points as Points
    from separability.model.progress import show_progress as show_progress
    from separability.model.table import TruthTable as TruthTable
    from separability.readers.files import read as read
    from separability.readers.files import read_dataset as read_dataset
    from separability.reports.lesson import explain as explain
    from separability.reports.report import Report as Report
    from separability.reports.system import inequalities as inequalities
    from separability.solver.batches import solve_many as solve_many
    from separability.solver.result import Result as Result
    from separability.solver.verdict import solve as solve
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'separability' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"separability.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
