"""The kinds of exercise: one file and one entry each."""

from separability.support.registry import Entry, Registry
lazy from separability.classroom.kinds.backprop import BackpropExercise
lazy from separability.classroom.kinds.exercise import Exercise
lazy from separability.classroom.kinds.feature import FeatureExercise
lazy from separability.classroom.kinds.inequalities import InequalitiesExercise
lazy from separability.classroom.kinds.network import NetworkExercise
lazy from separability.classroom.kinds.no_bias import NoBiasExercise
lazy from separability.classroom.kinds.number_line import NumberLineExercise
lazy from separability.classroom.kinds.points import PointsExercise
lazy from separability.classroom.kinds.reading import ReadingExercise
lazy from separability.classroom.kinds.training import TrainingExercise

KINDS: Registry[type[Exercise]] = Registry(
    "kind of exercise",
    {
        "inequalities": Entry(lambda: InequalitiesExercise, "weights, or rows that clash"),
        "training": Entry(lambda: TrainingExercise, "a rule's run"),
        "network": Entry(lambda: NetworkExercise, "a network for a table that is not separable"),
        "points": Entry(
            lambda: PointsExercise, "a line for points in the plane, or points that clash"
        ),
        "number-line": Entry(
            lambda: NumberLineExercise, "a neuron of one input, or rows that clash"
        ),
        "no-bias": Entry(lambda: NoBiasExercise, "weights with no bias, or rows that clash"),
        "feature": Entry(lambda: FeatureExercise, "a new feature that makes a table separable"),
        "reading": Entry(lambda: ReadingExercise, "each neuron's value in a given network"),
        "backprop": Entry(lambda: BackpropExercise, "one step of backpropagation"),
    },
)
USUAL_KINDS = ("inequalities", "training", "network")
