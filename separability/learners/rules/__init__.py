"""The learning rules: one file and one entry each."""

from typing import TYPE_CHECKING

from separability.support.registry import Entry, Registry

if TYPE_CHECKING:
    from separability.learners.rule import Rule

RULES: "Registry[Rule]" = Registry(
    "rule",
    __name__,
    {
        "delta": Entry("delta", "the first handout's rule"),
        "perceptron": Entry("perceptron", "error correction"),
        "mlp": Entry("mlp", "a network, trained by Adam"),
    },
)
