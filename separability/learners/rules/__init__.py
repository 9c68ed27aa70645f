"""The learning rules: one file and one entry each."""

from separability.support.errors import InputError, quoted
from separability.support.registry import Entry, Registry
lazy from separability.learners.rule import NeuronRule, Rule
lazy from separability.learners.rules.adaline import ADALINE
lazy from separability.learners.rules.backprop import BACKPROP
lazy from separability.learners.rules.delta import DELTA
lazy from separability.learners.rules.hebb import HEBB
lazy from separability.learners.rules.mlp import ADAM
lazy from separability.learners.rules.perceptron import PERCEPTRON

RULES: Registry[Rule] = Registry(
    "rule",
    {
        "delta": Entry(lambda: DELTA, "the first handout's rule"),
        "perceptron": Entry(lambda: PERCEPTRON, "error correction"),
        "hebb": Entry(lambda: HEBB, "target times input"),
        "adaline": Entry(lambda: ADALINE, "least squares, by Widrow and Hoff"),
        "backprop": Entry(lambda: BACKPROP, "plain gradient descent, step by step"),
        "mlp": Entry(lambda: ADAM, "a network, trained by Adam"),
    },
)


def neuron_rule(name: str) -> NeuronRule:
    """Look up a rule by its name, and refuse one that trains a whole network."""
    if not isinstance(rule := RULES[name], NeuronRule):
        raise InputError(f"{quoted(name)} is no rule for a single neuron")
    return rule
