"""Can one neuron compute this? Exact linear separability, with a proof either way.

>>> import separability as sep
>>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
>>> result = sep.solve(X, y)
>>> result.separable, result.weights, result.predict(X).tolist()
(True, (1, 1), [0, 0, 0, 1])
>>> sep.solve("xor").separable
False

- To decide and to check: `solve`, `verify`, `multiclass`, `separation`.
- For the best neuron: `max_margin`, `minimal_weights`, `fewest_errors`.
- When one neuron is not enough: `lift`, `lowest_degree`, `smallest_network`, `compare`.
- To train: `perceptron`, `delta_rule`, `hebb`, `adaline`, `backprop`, `train_mlp`.
- To teach: `explain`, `plot`, `animate`, `lab`, `exercises`, `mark`.

Weights are exact integers or fractions; ``np.array(result.weights, float)`` gives floats. Each
public name is loaded on first use, so that importing the package costs next to nothing.
"""

from separability.support import showing
lazy from separability.analysis.chance import chance
lazy from separability.analysis.comparison import Comparison, Fit, compare
lazy from separability.analysis.counting import Census, census, count
lazy from separability.analysis.fewest_errors import FewestErrors, fewest_errors
lazy from separability.analysis.lowest_degree import LowestDegree, lowest_degree
lazy from separability.analysis.max_margin import MaxMargin, max_margin
lazy from separability.analysis.minimal_weights import MinimalWeights, minimal_weights
lazy from separability.analysis.multiclass import LargestScore, Multiclass, multiclass
lazy from separability.analysis.separation import Separation, separation
lazy from separability.analysis.smallest_network import SmallestNetwork, smallest_network
lazy from separability.certificates import load_certificates, save_certificates, verify
lazy from separability.classroom.exercise_set import ExerciseSet
lazy from separability.classroom.marking.marks import mark
lazy from separability.classroom.marking.results import Marks
lazy from separability.classroom.setting.exercises import exercises
lazy from separability.figures.plot import plot
lazy from separability.laboratory.page import LabPage, lab
lazy from separability.learners.cross_check import CrossCheck, cross_check
lazy from separability.learners.rules.adaline import adaline
lazy from separability.learners.rules.backprop import Backprop, backprop
lazy from separability.learners.rules.delta import delta_rule
lazy from separability.learners.rules.hebb import hebb
lazy from separability.learners.rules.mlp import MLP, train_mlp
lazy from separability.learners.rules.perceptron import Layer, perceptron, perceptron_layer
lazy from separability.learners.trace import Trace
lazy from separability.model.convention import Convention
lazy from separability.model.neuron import Neuron
lazy from separability.model.nonlinear.network import Network
lazy from separability.model.problems.points import Dataset, Points
lazy from separability.model.problems.problem import Problem
lazy from separability.model.problems.table import TruthTable
lazy from separability.model.proof import Proof
lazy from separability.readers.files import read, read_dataset
lazy from separability.readers.given import ProblemLike, lift
lazy from separability.readers.typed.shapes import sample
lazy from separability.reports.animation import Animation, animate
lazy from separability.reports.display import as_report
lazy from separability.reports.explain import explain
lazy from separability.reports.inequalities import inequalities
lazy from separability.reports.report import Report
lazy from separability.reports.smtlib import smt2
lazy from separability.solver.batches import solve_many
lazy from separability.solver.result import Result
lazy from separability.solver.tables.bulk import Tables, solve_tables
lazy from separability.solver.verdict import solve
lazy from separability.support.errors import InputError, MissingExtra, SeparabilityError, Undecided
lazy from separability.support.progress import show_progress

__version__ = "0.3.0"
__all__ = [
    "MLP",
    "Animation",
    "Backprop",
    "Census",
    "Comparison",
    "Convention",
    "CrossCheck",
    "Dataset",
    "ExerciseSet",
    "FewestErrors",
    "Fit",
    "InputError",
    "LabPage",
    "LargestScore",
    "Layer",
    "LowestDegree",
    "Marks",
    "MaxMargin",
    "MinimalWeights",
    "MissingExtra",
    "Multiclass",
    "Network",
    "Neuron",
    "Points",
    "Problem",
    "ProblemLike",
    "Proof",
    "Report",
    "Result",
    "SeparabilityError",
    "Separation",
    "SmallestNetwork",
    "Tables",
    "Trace",
    "TruthTable",
    "Undecided",
    "adaline",
    "animate",
    "backprop",
    "census",
    "chance",
    "compare",
    "count",
    "cross_check",
    "delta_rule",
    "exercises",
    "explain",
    "fewest_errors",
    "hebb",
    "inequalities",
    "lab",
    "lift",
    "load_certificates",
    "lowest_degree",
    "mark",
    "max_margin",
    "minimal_weights",
    "multiclass",
    "perceptron",
    "perceptron_layer",
    "plot",
    "read",
    "read_dataset",
    "sample",
    "save_certificates",
    "separation",
    "show_progress",
    "smallest_network",
    "smt2",
    "solve",
    "solve_many",
    "solve_tables",
    "train_mlp",
    "verify",
]

showing.reporter = lambda subject, lang: as_report(subject, lang)
