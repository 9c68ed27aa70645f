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
    "support.errors": ["InputError", "MissingExtra", "SeparabilityError", "Undecided"],
    "model.neuron": ["Network", "Neuron", "Proof"],
    "model.points": ["Dataset", "Points"],
    "support.progress": ["show_progress"],
    "model.table": ["TruthTable"],
    "certificates": ["load_certificates", "save_certificates", "verify"],
    "readers.files": ["read", "read_dataset"],
    "solver.batches": ["solve_many"],
    "solver.result": ["Result"],
    "solver.verdict": ["solve"],
    "analysis.multiclass": ["multiclass"],
    "analysis.counting": ["census", "count"],
    "analysis.lowest_degree": ["lowest_degree"],
    "analysis.fewest_errors": ["fewest_errors"],
    "analysis.max_margin": ["max_margin"],
    "analysis.smallest_network": ["smallest_network"],
    "analysis.separation": ["separation"],
    "analysis.minimal_weights": ["minimal_weights"],
    "learners.agreement": ["cross_check"],
    "learners.rules.mlp": ["MLP", "train_mlp"],
    "learners.rules.delta": ["delta_rule"],
    "learners.rules.perceptron": ["perceptron", "perceptron_layer"],
    "learners.trace": ["Trace"],
    "plots.choice": ["plot"],
    "figures.runs": ["animate"],
    "reports.report": ["Report"],
    "lessons.system": ["inequalities"],
    "lessons.lesson": ["explain"],
    "classroom.sets": ["ExerciseSet"],
    "classroom.sheets": ["exercises"],
    "classroom.marks": ["mark"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__version__ = "0.1.0"

if TYPE_CHECKING:
    from separability.analysis.counting import census as census
    from separability.analysis.counting import count as count
    from separability.analysis.fewest_errors import fewest_errors as fewest_errors
    from separability.analysis.lowest_degree import lowest_degree as lowest_degree
    from separability.analysis.max_margin import max_margin as max_margin
    from separability.analysis.minimal_weights import minimal_weights as minimal_weights
    from separability.analysis.multiclass import multiclass as multiclass
    from separability.analysis.separation import separation as separation
    from separability.analysis.smallest_network import smallest_network as smallest_network
    from separability.certificates import load_certificates as load_certificates
    from separability.certificates import save_certificates as save_certificates
    from separability.certificates import verify as verify
    from separability.classroom.marks import mark as mark
    from separability.classroom.sets import ExerciseSet as ExerciseSet
    from separability.classroom.sheets import exercises as exercises
    from separability.figures.runs import animate as animate
    from separability.learners.agreement import cross_check as cross_check
    from separability.learners.rules.delta import delta_rule as delta_rule
    from separability.learners.rules.mlp import MLP as MLP
    from separability.learners.rules.mlp import train_mlp as train_mlp
    from separability.learners.rules.perceptron import perceptron as perceptron
    from separability.learners.rules.perceptron import perceptron_layer as perceptron_layer
    from separability.learners.trace import Trace as Trace
    from separability.lessons.lesson import explain as explain
    from separability.lessons.system import inequalities as inequalities
    from separability.model.convention import Convention as Convention
    from separability.model.neuron import Network as Network
    from separability.model.neuron import Neuron as Neuron
    from separability.model.neuron import Proof as Proof
    from separability.model.points import Dataset as Dataset
    from separability.model.points import Points as Points
    from separability.model.table import TruthTable as TruthTable
    from separability.plots.choice import plot as plot
    from separability.readers.files import read as read
    from separability.readers.files import read_dataset as read_dataset
    from separability.reports.report import Report as Report
    from separability.solver.batches import solve_many as solve_many
    from separability.solver.result import Result as Result
    from separability.solver.verdict import solve as solve
    from separability.support.errors import InputError as InputError
    from separability.support.errors import MissingExtra as MissingExtra
    from separability.support.errors import SeparabilityError as SeparabilityError
    from separability.support.errors import Undecided as Undecided
    from separability.support.progress import show_progress as show_progress
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'separability' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"separability.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
