"""Which of a network's outputs answers which problem."""

from collections.abc import Iterable, Mapping

import numpy as np

from separability.model.convention import Convention
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.support.errors import InputError, listed, quoted


def matched(problems: Mapping[str, Problem], network: Network) -> dict[str, Problem]:
    """The problems, by the unit that answers each: its namesake, or else the next spare output."""
    units = [unit.name for unit in network.units]
    answering = {name: name for name in problems if name in units}
    for name in problems:
        alike = [unit for unit in units if unit.casefold() == name.casefold()]
        if name not in answering and len(alike) == 1 and alike[0] not in answering.values():
            answering[name] = alike[0]
    unanswered = [name for name in problems if name not in answering]
    spare = [output for output in network.outputs if output not in answering.values()]
    if unanswered and len(unanswered) != len(spare):
        raise InputError(
            f"the network's outputs are {listed(network.outputs)}, and the problem has "
            f"{listed(list(problems))}; name them alike, or choose one with --label or --positive"
        )
    for name, output in zip(unanswered, spare, strict=False):
        if output.casefold() == problems[name].sides[False].casefold():
            raise InputError(
                f"the output is named {quoted(output)}, which is the class that must not fire; "
                "rename it, or choose that class with --positive"
            )
        answering[name] = output
    return {answering[name]: problem for name, problem in problems.items()}


def have_same_rows(problems: Iterable[Problem]) -> bool:
    """Whether the problems have the same rows. Outputs with different don't-cares do not."""
    first, *others = (problem.points.matrix.values for problem in problems)
    return all(np.array_equal(first, other) for other in others)


def connected(
    problems: Mapping[str, Problem], network: Network, convention: Convention
) -> tuple[dict[str, Problem], Network]:
    """Connect a network to the problems' inputs, and key each recoded problem by its unit."""
    network = network.on(next(iter(problems.values())).inputs)
    pairs = matched(problems, network).items()
    return {name: convention.on(each).feed(each) for name, each in pairs}, network
