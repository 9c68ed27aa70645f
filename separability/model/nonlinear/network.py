"""Networks of any depth, with one rule for ties."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, approximate, exact
from separability.model.convention import Convention, Tie, is_right
from separability.model.names import aliases, free_letter, input_names, natural_order, numbered
from separability.model.neuron import Neuron, rows_of
from separability.model.nonlinear.algebra import split_outside_brackets
from separability.model.nonlinear.evaluation import Evaluation, evaluated
from separability.model.nonlinear.unit import ACTIVATIONS, EXAMPLE, Unit
from separability.support import limits
from separability.support.errors import InputError, listed, quoted
from separability.support.validation import in_order


@dataclass(frozen=True, init=False, repr=False)
class Network:
    """A feedforward network: units in order, of which those that no other reads are the outputs.

    For more layers or other activation functions, use `from_layers` or `parse`.

    Parameters
    ----------
    hidden : sequence of Neuron
        One hidden layer of threshold units, which may be empty.
    output : Neuron
        The neuron that reads the hidden layer's 0s and 1s, or the inputs if that is empty.

    Attributes
    ----------
    inputs : tuple of str
        The names of the inputs.
    units : tuple of Unit
        The units in order. ``network[name]`` gives one by its name.
    outputs : tuple of str
        The names of the units that no other unit reads.
    tie : str
        The rule for a sum equal to a threshold, as in `Neuron`.

    Raises
    ------
    InputError
        If a neuron has the wrong number of weights, or the neurons have two rules for ties.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> hidden = [sep.Neuron([1, 1], 0.5), sep.Neuron([1, 1], 1.5)]
    >>> sep.Network(hidden, sep.Neuron([1, -1], 0.5)).predict(X).tolist()
    [False, True, True, False]
    >>> xor = sep.Network.parse("h1 = relu(x1 + x2); h2 = relu(x1 + x2 - 1); y = h1 - 2 h2")
    >>> xor.evaluate([1, 1])
    {'h1': 2, 'h2': 1, 'y': 0}
    """

    inputs: tuple[str, ...]
    units: tuple[Unit, ...]
    tie: Tie
    by_place: bool = field(compare=False)  # made from neurons, whose weights are in order

    def __init__(self, hidden: Sequence[Neuron], output: Neuron) -> None:
        """Build from a hidden layer, which may be empty, and a neuron that reads its 0s and 1s."""
        if not all(isinstance(each, Neuron) for each in (*in_order(hidden, "hidden"), output)):
            raise InputError(
                "Network takes a list of hidden Neurons and an output Neuron; for matrices use "
                "Network.from_layers([W1, W2], [b1, b2], ['relu', 'sigmoid'])"
            )
        first = hidden[0] if hidden else output
        inputs = first.inputs or numbered(len(first.weights))
        names = [f"{free_letter('hgu', inputs)}{k + 1}" for k in range(len(hidden))]
        units = [_step_unit(name, each, inputs) for name, each in zip(names, hidden, strict=True)]
        units.append(_step_unit(free_letter("yzos", inputs), output, names or inputs))
        if len(ties := {neuron.tie for neuron in (*hidden, output)} - {"wrong"}) > 1:
            raise InputError("a network has one rule for ties, and these neurons have two")
        tie = min(ties, default="wrong")
        vars(self).update(inputs=inputs, units=tuple(units), tie=tie, by_place=True)

    @classmethod
    def of(
        cls,
        inputs: Iterable[str],
        units: Iterable[Unit],
        tie: Tie = "wrong",
        by_place: bool = False,
    ) -> Network:
        """Build a network from units that are already in order.

        Parameters
        ----------
        inputs : iterable of str
            The names of the inputs.
        units : iterable of Unit
            The units, each after those that it reads.
        tie : {"wrong", "fires", "silent"}, default "wrong"
            What a sum equal to the threshold does: it is wrong for either output, it fires, or it
            stays silent.
        by_place : bool, default False
            Whether a problem's inputs are matched by position instead of by name.

        Returns
        -------
        Network
            The network, with exact weights.
        """
        self, tie = cls.__new__(cls), Convention(tie).tie
        vars(self).update(inputs=tuple(inputs), units=tuple(units), tie=tie, by_place=by_place)
        return self

    @classmethod
    def from_layers(
        cls,
        weights: Sequence[Any],
        biases: Sequence[Any],
        activations: Sequence[str] | str = "step",
        *,
        inputs: Iterable[str] | None = None,
        tie: Tie = "wrong",
    ) -> Network:
        """Build a network from each layer's weight matrix, biases and activation function.

        Parameters
        ----------
        weights : sequence of array-like
            A matrix for each layer, with a row for each of its inputs and a column for each unit,
            like scikit-learn's ``coefs_``.
        biases : sequence of array-like
            The biases of each layer, like scikit-learn's ``intercepts_``.
        activations : str or sequence of str, default "step"
            One for all the layers, or one for each: "step", "sign", "linear", "relu", "sigmoid" or
            "tanh".
        inputs : sequence of str, optional
            The names of the inputs, by default x1, x2, and so on.
        tie : {"wrong", "fires", "silent"}, default "wrong"
            What a sum equal to the threshold does: it is wrong for either output, it fires, or it
            stays silent.

        Returns
        -------
        Network
            The network, with exact weights.

        Raises
        ------
        InputError
            If the shapes do not match, or an activation function is unknown.

        Examples
        --------
        >>> import separability as sep
        >>> weights, biases = [[[1, 1], [1, 1]], [1, -2]], [[0, -1], 0]
        >>> sep.Network.from_layers(weights, biases, ["relu", "linear"])
        Network.parse('h1 = relu(x1 + x2); h2 = relu(x1 + x2 - 1); y = h1 - 2 h2')
        """
        matrices = [Matrix.of(each) for each in in_order(weights, "the weights")]
        kinds = [activations] * len(matrices) if isinstance(activations, str) else activations
        if not 0 < len(matrices) == len(in_order(biases, "the biases")) == len(kinds):
            raise InputError(
                "give a matrix, biases and an activation for each layer, as in "
                "Network.from_layers([W1, W2], [b1, b2], ['relu', 'sigmoid'])"
            )
        names = sources = input_names(inputs, len(matrices[0]))
        hidden, output, units = free_letter("hgu", names), free_letter("yzos", names), list[Unit]()
        for depth, (matrix, own, kind) in enumerate(zip(matrices, biases, kinds, strict=True), 1):
            own = list(map(exact, np.ravel(own)))
            if (len(matrix), matrix.width) != (len(sources), len(own)):
                raise InputError(
                    f"layer {depth} has {len(sources)} inputs and {len(own)} biases, so its matrix "
                    f"should be {len(sources)} x {len(own)}, not {len(matrix)} x {matrix.width}"
                )
            if kind not in ACTIVATIONS:
                raise InputError(f"{quoted(kind)} is no activation; use {', '.join(ACTIVATIONS)}")
            layer = [f"{hidden}{len(units) + k + 1}" for k in range(len(own))]
            if depth == len(matrices):
                layer = [output + str(k + 1) * (len(own) > 1) for k in range(len(own))]
            rows = dict(zip(sources, map(matrix.row, range(len(matrix))), strict=True))
            for k, name in enumerate(layer):
                units.append(Unit(name, kind, {s: row[k] for s, row in rows.items()}, own[k]))
            sources = tuple(layer)
        return cls.of(names, units, tie, by_place=inputs is None)

    @classmethod
    def parse(cls, text: str, tie: Tie = "wrong") -> Network:
        """Read a network from the definitions of its units.

        Parameters
        ----------
        text : str
            Units such as ``y = step(x1 + x2 - 0.5) unless x3``, split by semicolons or lines. The
            names that no unit defines are the inputs. The text is parsed, never run.
        tie : {"wrong", "fires", "silent"}, default "wrong"
            What a sum equal to the threshold does: it is wrong for either output, it fires, or it
            stays silent.

        Returns
        -------
        Network
            The network, with exact weights.

        Raises
        ------
        InputError
            If the text is malformed, or a unit is defined twice or used before it is defined.
        """
        if not isinstance(text, str):
            raise InputError(f"a network is a text such as {EXAMPLE!r}")
        lines = split_outside_brackets(re.sub("#.*", "", text), ";\n")
        if not 0 < len(lines) <= limits.UNITS:
            raise InputError(f"give 1 to {limits.UNITS:,} units, such as {EXAMPLE!r}")
        units, defined, inputs = [Unit.parse(line, tie) for line in lines], set[str](), set[str]()
        for unit in units:
            inputs |= set(unit.sources) - defined
            if unit.name in defined or unit.name in inputs:
                fault = "defined twice" if unit.name in defined else "used before it is defined"
                raise InputError(f"{quoted(unit.name)} is {fault}; rename it, or reorder the units")
            defined.add(unit.name)
        if inputs and all(re.fullmatch("x[1-9][0-9]{0,3}", name) for name in inputs):
            inputs = set(numbered(max(int(name[1:]) for name in inputs))) - defined
        return cls.of(natural_order(inputs), units, tie)

    def __str__(self) -> str:
        return "; ".join(map(str, self.units))

    def __repr__(self) -> str:
        if sum(len(unit.weights) for unit in self.units) > 100:
            return f"<Network of {len(self.inputs):,} inputs and {len(self.units):,} units>"
        return f"Network.parse({str(self)!r}{'' if self.tie == 'wrong' else f', tie={self.tie!r}'})"

    def __getitem__(self, name: str) -> Unit:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Unit]:
        return {unit.name: unit for unit in self.units}

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        """The names of the units that no other unit reads."""
        read = {source for unit in self.units for source in unit.sources}
        return tuple(unit.name for unit in self.units if unit.name not in read)

    @property
    def hidden(self) -> tuple[Neuron, ...]:
        """The weights and threshold of each unit that is no output."""
        return tuple(self.neuron(unit) for unit in self.units if unit.name not in self.outputs)

    @property
    def output(self) -> Neuron:
        """The last unit, as a neuron."""
        return self.neuron(self.units[-1])

    def neuron(self, unit: Unit) -> Neuron:
        """The unit as a neuron: on all the inputs if it reads only those, else on its sources.

        Parameters
        ----------
        unit : Unit
            One of the network's units, such as ``network["y"]``.

        Returns
        -------
        Neuron
            A neuron with the unit's weights, and the threshold above which it counts as firing.
        """
        sources = self.inputs if self.reads_inputs(unit) else tuple(unit.weights)
        weights = [unit.weights.get(source, 0) for source in sources]
        return Neuron(weights, unit.kind.level - unit.bias, self.tie).named(sources)

    def reads_inputs(self, unit: Unit) -> bool:
        """Whether the unit's weights are all on inputs, and none on other units.

        Parameters
        ----------
        unit : Unit
            One of the network's units, such as ``network["y"]``.

        Returns
        -------
        bool
            True for a unit of the first layer.
        """
        return unit.weights.keys() <= set(self.inputs)

    def named(self, inputs: tuple[str, ...]) -> Network:
        """The same network with new names for the inputs, in order.

        Parameters
        ----------
        inputs : tuple of str
            A new name for each input.

        Returns
        -------
        Network
            The renamed copy.
        """
        return self._renamed(dict(zip(self.inputs, inputs, strict=True)), inputs)

    def on(self, inputs: tuple[str, ...]) -> Network:
        """The network on a problem's inputs, which it may call by name or x1, x2, and so on.

        Parameters
        ----------
        inputs : tuple of str
            The names of the problem's inputs.

        Returns
        -------
        Network
            A copy with exactly these inputs.

        Raises
        ------
        InputError
            If the network's inputs do not match these.
        """
        if self.by_place:
            if len(self.inputs) != len(inputs):
                raise InputError(f"there are {len(self.inputs)} weights for {len(inputs)} inputs")
            return self.named(inputs)
        places, read = aliases(inputs), {source for unit in self.units for source in unit.sources}
        used = [name for name in self.inputs if name in read]
        if unknown := [name for name in used if name not in places]:
            raise InputError(
                f"the network reads {listed(unknown)}, but the inputs are {listed(inputs)}; "
                "use those names"
            )
        return self._renamed({name: inputs[places[name]] for name in used}, inputs)

    def _renamed(self, names: dict[str, str], inputs: tuple[str, ...]) -> Network:
        """The network with its sources renamed. A unit named like a new input gets another name."""
        taken = {*inputs, *self._by_name}
        for name in sorted(self._by_name.keys() & set(inputs)):
            number = name[len(name.rstrip("0123456789")) :]
            choices = chain((c + number for c in "zosguv"), (f"{name}_{k}" for k in count(1)))
            names[name] = next(choice for choice in choices if choice not in taken)
            taken.add(names[name])
        units = [unit.renamed(names) for unit in self.units]
        return Network.of(inputs, units, self.tie, self.by_place)

    def fed(self, convention: Convention) -> Network:
        """The equivalent network for the convention's input coding, given one threshold layer.

        Parameters
        ----------
        convention : Convention
            The convention that says how the inputs are coded.

        Returns
        -------
        Network
            A network whose first layer has the thresholds for that coding.
        """
        if not self.hidden:
            return Network((), self.output.fed(convention)).named(self.inputs)
        return Network([n.fed(convention) for n in self.hidden], self.output).named(self.inputs)

    def evaluation(self, X: Any, judged: Sequence[str] | None = None) -> Evaluation:
        """Evaluate every unit on X, and decide whether some of them fire.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows. A data frame is read by the names of its columns.
        judged : sequence of str, optional
            The names of the units to decide, by default the outputs.

        Returns
        -------
        Evaluation
            The units' values, and in `sides` the side of its threshold that each judged unit is on.
        """
        judged = self.outputs if judged is None else judged
        return evaluated(self.units, self.inputs, rows_of(X, self.inputs), self.tie, judged)

    def evaluate(self, point: Sequence[object] | Mapping[str, object]) -> dict[str, Number | float]:
        """Work out each unit's value at one point.

        Parameters
        ----------
        point : sequence or mapping
            The value of each input, in order or by name.

        Returns
        -------
        dict
            Each unit's value by its name: exact, or a float after a sigmoid or a tanh.
        """
        if isinstance(point, Mapping):
            point = [point.get(name) for name in self.inputs]
        found = self.evaluation([in_order(point, "the point")], judged=())
        return {unit.name: found.shown(unit.name, 0) for unit in self.units}

    def hidden_outputs(self, X: Any) -> Array:
        """Whether each unit that is no output fires, on each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows. A data frame is read by the names of its columns.

        Returns
        -------
        ndarray of bool, of shape (n_samples, n_hidden)
            A column for each hidden unit, in order.
        """
        names = [unit.name for unit in self.units if unit.name not in self.outputs]
        found = self.evaluation(X, names)
        fires = [is_right(found.sides[name], True, self.tie) for name in names]
        return (
            np.column_stack(fires) if fires else np.zeros((len(rows_of(X, self.inputs)), 0), bool)
        )

    def predict(self, X: Any) -> Array:
        """Say whether the output fires on each row of X.

        A sigmoid, a ReLU or a plain sum fires above 1/2, and a tanh above 0.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows. A data frame is read by the names of its columns.

        Returns
        -------
        ndarray of bool
            One value for each row; of several outputs, a column for each.
        """
        found = self.evaluation(X)
        fires = [is_right(found.sides[name], True, self.tie) for name in self.outputs]
        return np.asarray(fires[0] if len(fires) == 1 else np.column_stack(fires))

    def in_floats(self, x: Array) -> dict[str, Array]:
        """The value of each input and unit, for drawing.

        Parameters
        ----------
        x : ndarray of shape (n_samples, n_features)
            The rows, as floats.

        Returns
        -------
        dict of str to ndarray
            The approximate values on each row, by name.
        """
        values = dict(zip(self.inputs, x.T, strict=True))
        for unit in self.units:
            value = unit.kind.in_floats(float_sums(unit, values, len(x)))
            vetoed = sum((values[source] > 0 for source in unit.vetoes), np.zeros(len(x)))
            values[unit.name] = np.where(vetoed, unit.kind.low, value)
        return values


def float_sums(unit: Unit, values: Mapping[str, Array], rows: int) -> Array:
    """The unit's net input on each row in floats, from the values of its sources."""
    terms = (approximate(w) * values[source] for source, w in unit.weights.items())
    return np.asarray(sum(terms, np.full(rows, approximate(unit.bias))))


def _step_unit(name: str, neuron: Neuron, sources: Sequence[str]) -> Unit:
    """A neuron as a unit with the step activation, reading these sources."""
    if len(neuron.weights) != len(sources):
        raise InputError(f"{name} has {len(neuron.weights)} weights for {len(sources)} inputs")
    return Unit(name, "step", dict(zip(sources, neuron.weights, strict=True)), -neuron.threshold)
