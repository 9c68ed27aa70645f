"""Neurons on functions that stay symbolic, against every row worked out in Fractions."""

from fractions import Fraction
from random import Random

import oracles
import pytest

import separability as sep
from separability.checker.fast import wrong_rows
from separability.model.boolean.formula import Formula
from separability.model.names import numbered
from separability.model.problems.symbolic import Symbolic
from separability.support import limits


def random_vote(rng, n, scale):
    weights, quota = [scale * rng.randint(-3, 3) for _ in range(n)], rng.randint(-4, 4) * scale
    quota += rng.randint(-1, 1)
    winning = [oracles.dot(weights, x) >= quota for x in oracles.cube(n)]
    return Formula.vote(dict(enumerate(weights)), quota), winning


def failing_rows(neuron, labels):
    """A label of None is a don't-care."""
    leads = [
        oracles.dot(neuron.weights, x) - neuron.threshold for x in oracles.cube(len(neuron.weights))
    ]
    on_a_tie = {"wrong": None, "fires": True, "silent": False}[neuron.tie]
    outputs = [lead > 0 if lead else on_a_tie for lead in leads]
    return {row for row, label in enumerate(labels) if label not in (None, outputs[row])}


def neurons_near(rng, neuron):
    """Itself, and some that differ by little, even when their sums pass 64 bits."""
    yield neuron
    for scale in (1, 1, 2**59, 2**60, 2**61, 2**70):
        weights = [scale * w + rng.choice([0, 0, 1, -1]) for w in neuron.weights]
        threshold = scale * (neuron.threshold + Fraction(rng.randint(-2, 2), 2))
        yield sep.Neuron(weights, threshold, rng.choice(["wrong", "fires", "silent"]))


@pytest.mark.parametrize("nodes", [limits.DIAGRAM_NODES, 0], ids=["diagrams", "table"])
def test_a_neuron_is_rejected_just_when_some_row_fails(monkeypatch, nodes):
    monkeypatch.setattr(limits, "DIAGRAM_NODES", nodes)
    rng, verdicts = Random(0), []
    for _ in range(100):
        n = rng.randint(1, 4)
        (a, in_a), (b, in_b) = (random_vote(rng, n, rng.choice([1, 2, 3])) for _ in range(2))
        pairs = list(zip(in_a, in_b, strict=True))
        function, labels = rng.choice(
            [
                (Symbolic(numbered(n), a), in_a),
                (Symbolic(numbered(n), a & b), [p and q for p, q in pairs]),
                (Symbolic(numbered(n), a, ~a & b), [p if p or q else None for p, q in pairs]),
            ]
        )
        for neuron in neurons_near(rng, Symbolic(numbered(n), a).own_neuron):
            found, failing = set(wrong_rows(function, neuron)), failing_rows(neuron, labels)
            assert found <= failing
            assert {labels[row] for row in found} == {labels[row] for row in failing}
            verdicts.append(not failing)
    assert 100 < sum(verdicts) < 600


def test_only_a_vote_is_taken_for_its_own_neuron():
    """Any other formula has no weights and a quota of 0, as does a vote that always wins."""
    function = Symbolic(numbered(2), Formula("input", place=0))
    assert not sep.verify(function, sep.Neuron([0, 0], -0.5))


def test_a_neuron_that_cannot_be_checked_is_undecided(monkeypatch):
    monkeypatch.setattr(limits, "DIAGRAM_NODES", 0)
    with pytest.raises(sep.Undecided):
        sep.verify("[20; 1*40]", sep.Neuron([1] * 40, 20.5))
