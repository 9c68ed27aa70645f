"""The learning rules: one file and one entry each."""

from separability.support.registry import Entry, Registry
lazy from separability.learners.rule import Rule

RULES: Registry[Rule] = Registry(
    "rule",
    __name__,
    {
        "delta": Entry("delta", "the first handout's rule"),
        "perceptron": Entry("perceptron", "error correction"),
        "hebb": Entry("hebb", "target times input"),
        "adaline": Entry("adaline", "least squares, by Widrow and Hoff"),
        "backprop": Entry("backprop", "plain gradient descent, step by step"),
        "mlp": Entry("mlp", "a network, trained by Adam"),
    },
)
