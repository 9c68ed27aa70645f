"""Which of a network's outputs answers which problem."""

from collections.abc import Mapping

from separability.model.convention import Convention
from separability.model.network import Network
from separability.model.problem import Problem
from separability.support.errors import InputError, listed


def matched(problems: Mapping[str, Problem], network: Network) -> dict[str, Problem]:
    """Each output's problem: by name, or else in order."""
    outputs = {name.casefold(): name for name in network.outputs}
    if all(name.casefold() in outputs for name in problems):
        return {outputs[name.casefold()]: problem for name, problem in problems.items()}
    if (
        len(network.outputs) == 1
        and len(named := [n for n in problems if n.casefold() in outputs]) == 1
    ):
        return {network.outputs[0]: problems[named[0]]}
    if len(network.outputs) != len(problems):
        raise InputError(
            f"the network's outputs are {listed(network.outputs)}, and the problem has "
            f"{listed(list(problems))}; give them the same names, or the same number"
        )
    return dict(zip(network.outputs, problems.values(), strict=True))


def fitted(
    problems: Mapping[str, Problem], network: Network, convention: Convention
) -> tuple[dict[str, Problem], Network]:
    """Each output's problem as it is fed, and the network on those inputs."""
    network = network.on(next(iter(problems.values())).inputs)
    pairs = matched(problems, network).items()
    return {name: convention.on(each).feed(each) for name, each in pairs}, network
