"""The kinds of exercise: one file and one entry each."""

from separability.support.registry import Entry, Registry
lazy from separability.classroom.kinds.exercise import Exercise

KINDS: Registry[type[Exercise]] = Registry(
    "kind of exercise",
    __name__,
    {
        "inequalities": Entry("inequalities", "weights, or rows that clash"),
        "training": Entry("training", "a rule's run"),
        "network": Entry("network", "a network for a table that is not separable"),
        "points": Entry("points", "a line for points in the plane, or points that clash"),
        "feature": Entry("feature", "a new feature that makes a table separable"),
        "reading": Entry("reading", "each neuron's value in a given network"),
        "backprop": Entry("backprop", "one step of backpropagation"),
    },
)
USUAL_KINDS = ("inequalities", "training", "network")
