"""The kinds of exercise: one file and one entry each."""

from separability.support.registry import Entry, Registry
lazy from separability.classroom.exercise import Exercise

KINDS: Registry[type[Exercise]] = Registry(
    "kind of exercise",
    __name__,
    {
        "inequalities": Entry("one_neuron", "weights, or rows that clash"),
        "training": Entry("by_hand", "a rule's run"),
        "network": Entry("two_layers", "a network for a table that is not separable"),
        "points": Entry("in_plane", "a line for points in the plane, or points that clash"),
        "feature": Entry("one_feature", "a new feature that makes a table separable"),
        "reading": Entry("given_network", "each neuron's value in a given network"),
        "backprop": Entry("one_step", "one step of backpropagation"),
    },
)
USUAL_KINDS = ("inequalities", "training", "network")
