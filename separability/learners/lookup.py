"""A rule for one neuron, by its name."""

from separability.learners.rule import NeuronRule
from separability.learners.rules import RULES
from separability.support.errors import InputError, quoted


def neuron_rule(name: str) -> NeuronRule:
    if not isinstance(rule := RULES[name], NeuronRule):
        raise InputError(f"{quoted(name)} is no rule for a single neuron")
    return rule
