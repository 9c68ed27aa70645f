"""Certificates as versioned JSON, and `verify`. Nothing here imports a solver."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from separability.arithmetic.numbers import Number, digits, fraction_text, parse
from separability.checker.claims import Claim
from separability.checker.fast import Certificate, failures, objection
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.nonlinear.matching import connected
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.readers.estimators import is_estimator
from separability.readers.given import ProblemLike, as_dataset, as_network, as_problem, as_problems
from separability.readers.stored import read_stored, stored_kind
from separability.support import limits
from separability.support.errors import InputError, listed, quoted
from separability.support.saving import refuse_overwriting, write_files

FORMAT, VERSION = "separability-certificate", 2


def verify(
    problem: ProblemLike | Mapping[str, Problem],
    certificate: object,
    *after_y: object,
    intercept: bool = True,
) -> bool:
    """Check a neuron, a proof or another answer against a problem, in exact arithmetic.

    Call it as ``verify(X, y, certificate)`` or as ``verify(problem, certificate)``. It uses no
    solver. A neuron must be right on every row, and by default a tie is wrong.

    Parameters
    ----------
    problem : ProblemLike or dict
        The rows X; or a whole problem, such as ``"xor"`` or a `Points`. For a network with
        several outputs, give a dict of problems by output name.
    certificate : object
        A `Neuron`, a `Proof`, a `Network` or its text, a fitted classifier, the path of a
        certificate file, or a result, such as that of `solve`, `max_margin`, `lowest_degree`,
        `separation`, `multiclass` or `fewest_errors`. A minimum that rests on z3 or on a sweep
        has no certificate, so only its neuron is checked. After rows X, the labels y stand here
        instead.
    *after_y : object
        The certificate, when the first two arguments are X and y.
    intercept : bool, default True
        Whether the neuron may have a bias. If not, a neuron must have a threshold of 0 and tie on
        no row. A proof from ``solve(..., intercept=False)`` is right only with False here.

    Returns
    -------
    bool
        Whether the certificate is right. False says nothing about separability. For the
        results of `minimal_weights`, `fewest_errors` and `smallest_network`, it tells only
        whether the neuron or network is right on every row.

    Raises
    ------
    InputError
        If the problem or the file cannot be used, or the certificate is of no known kind.
        Also if `intercept` is False for anything but a single neuron or a proof.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> sep.verify(X, y, sep.solve(X, y))
    True
    >>> sep.verify("and", sep.Neuron([1, 1], 1.5)), sep.verify("and", sep.Neuron([1, 1], 1))
    (True, False)
    """
    if is_estimator(problem) or isinstance(problem, Neuron | Network):
        raise InputError("the data come first, as in verify(X, y, model)")
    if after_y:  # verify(X, y, certificate)
        problem, certificate = cast("ProblemLike", (problem, certificate)), after_y[0]
    if is_estimator(certificate):
        problem = as_problem(problem)
        certificate = as_network(certificate, problem=problem)
    certificate = getattr(certificate, "network", certificate)
    if isinstance(certificate, Claim):
        if not intercept:
            raise InputError("this answer is about neurons with a bias; leave intercept=False out")
        subject = as_dataset(problem) if certificate.about_classes else as_problem(problem)
        return certificate.holds_for(subject)
    if isinstance(certificate, str) and _is_network_text(certificate):
        certificate = Network.parse(certificate)
    if isinstance(certificate, Network):
        if intercept:
            return _network_holds(as_problems(problem), certificate)
        certificate = _only_neuron(certificate, problem := as_problem(problem))
    problem = as_problem(problem)
    if isinstance(certificate, str | os.PathLike):
        (certificate,) = paired({problem.name: problem}, load_certificates(certificate)).values()
    if getattr(certificate, "separable", False):  # a result may also claim that it has no bias
        intercept &= getattr(certificate, "intercept", True)
    certificate = getattr(certificate, "certificate", getattr(certificate, "neuron", certificate))
    if not isinstance(certificate, Neuron | Proof):
        raise InputError(
            "give a Neuron, a Proof, a Network, a result, a fitted classifier or a file, "
            "as in verify(X, y, Neuron([1, 1], bias=-1.5))"
        )
    return objection(problem, certificate, intercept) is None


def _is_network_text(text: str) -> bool:
    """Whether a string defines a network, and is not the path of a certificate file."""
    return bool(re.search(r"[=(]", text)) and not os.path.exists(text)  # noqa: PTH110 - never raises


def _network_holds(problems: dict[str, Problem], network: Network) -> bool:
    """Whether the network computes every one of the problems, on all their rows."""
    if network.by_place and len(network.inputs) != next(iter(problems.values())).dimension:
        return False
    problems, network = connected(problems, network, Convention())
    return not any(failures(each.points, network, name).any() for name, each in problems.items())


def _only_neuron(network: Network, problem: Problem) -> Neuron:
    """The neuron of a network that has just one, such as a fitted linear classifier."""
    if len(network.units) > 1 or network.units[0].vetoes:
        raise InputError("intercept=False is for one neuron, and this is a network")
    return network.output if network.by_place else network.on(problem.inputs).output


def paired(
    problems: Mapping[str, object], saved: dict[str, Certificate], prefix: str = ""
) -> dict[str, Certificate]:
    """Each problem's certificate, by name. A lone certificate goes with a lone problem."""
    if len(problems) == len(saved) == 1:
        return dict(zip(problems, saved.values(), strict=True))
    pairs = {
        name: found for name in problems if (found := saved.get(prefix + name, saved.get(name)))
    }
    if not pairs:
        raise InputError(
            f"the certificate answers {listed(list(saved))}, and the problem asks about "
            f"{listed(list(problems))}; use the options that it was solved with"
        )
    return pairs


def as_json(name: str, certificate: Certificate) -> dict[str, Any]:
    """One answer of a certificate file. Numbers are strings, as JSON readers round large ones."""
    if isinstance(certificate, Proof):
        multipliers = {str(row): digits(t) for row, t in certificate.multipliers.items()}
        scope = {} if certificate.intercept else {"intercept": False}
        return {"name": name, "separable": False, **scope, "multipliers": multipliers}
    return {
        "name": name,
        "separable": True,
        "weights": list(map(fraction_text, certificate.weights)),
        "threshold": fraction_text(certificate.threshold),
    } | ({} if certificate.tie == "wrong" else {"tie": certificate.tie})


def save_certificates(certificates: Mapping[str, Certificate], path: str | Path) -> None:
    """Write named neurons and proofs to one JSON file.

    The format is versioned and keeps every number exact. The problems are not stored.

    Parameters
    ----------
    certificates : dict of str to Neuron, Proof or Result
        The certificates, by the name of their output or class.
    path : str or Path
        The file to write. An earlier certificate file there is replaced.

    Raises
    ------
    InputError
        If an item is not a neuron, a proof or a `Result`, or the path holds another kind of
        file.

    Examples
    --------
    >>> import separability as sep
    >>> sep.save_certificates({"xor": sep.solve("xor")}, "xor.json")  # doctest: +SKIP
    >>> sep.verify("xor", "xor.json")  # doctest: +SKIP
    True
    """
    if not isinstance(certificates, Mapping):
        raise InputError("give the certificates by name, as in {'xor': result.certificate}")
    held = {str(name): getattr(c, "certificate", c) for name, c in certificates.items()}
    for name, certificate in held.items():
        if not isinstance(certificate, Neuron | Proof):
            raise InputError(
                f"{quoted(name)} is a {type(certificate).__name__}, and a certificate file holds "
                "only neurons and proofs; check it with verify(problem, it)"
            )
    answers = [as_json(name, certificate) for name, certificate in held.items()]
    # A release that knows no "intercept" must refuse such a proof, and can still read the others.
    version = VERSION if any("intercept" in answer for answer in answers) else 1
    text = json.dumps({"format": FORMAT, "version": version, "answers": answers}, indent=1)
    refuse_overwriting(Path(path), kind=stored_kind(FORMAT))
    write_files({Path(path): f"{text}\n".encode()})


def load_certificates(path: str | os.PathLike[str]) -> dict[str, Certificate]:
    """Read the neurons and proofs in a certificate file.

    They are not checked against any problem; `verify` does that.

    Parameters
    ----------
    path : str or path-like
        A file that `save_certificates`, `Result.save` or ``solve --certificate`` wrote.

    Returns
    -------
    dict of str to Neuron or Proof
        The certificates, by the name of their output or class.

    Raises
    ------
    InputError
        If the file cannot be read, or is not a well-formed certificate file.

    Examples
    --------
    >>> import separability as sep
    >>> sep.save_certificates({"xor": sep.solve("xor")}, "xor.json")  # doctest: +SKIP
    >>> sep.load_certificates("xor.json")  # doctest: +SKIP
    {'xor': Proof(multipliers={0: 1, 1: 1, 2: 1, 3: 1})}
    """
    answers = read_stored(Path(path), FORMAT, VERSION).get("answers")
    if not isinstance(answers, list) or not answers:
        raise InputError(f"{path} holds no answers; save it again with solve --certificate")
    certificates: dict[str, Certificate] = {}
    for place, answer in enumerate(answers, 1):
        try:
            if _field(answer, "name", str) in certificates:
                raise InputError("its name is repeated")
            certificates[answer["name"]] = _from_json(answer)
        except InputError as error:
            raise InputError(f"{path}, answer {place}: {error}") from None
    return certificates


def _from_json(answer: dict[str, Any]) -> Certificate:
    """The neuron or the proof in one answer of a certificate file."""
    if _field(answer, "separable", bool):
        if (tie := answer.get("tie", "wrong")) not in ("wrong", "fires", "silent"):
            raise InputError(f"{quoted(tie)} is no rule for ties")
        weights = map(_number, _field(answer, "weights", list))
        return Neuron(weights, _number(answer.get("threshold")), tie)
    pairs = _field(answer, "multipliers", dict).items()
    multipliers: dict[Any, Any] = {_number(row): _number(times) for row, times in pairs}
    if len(multipliers) < len(pairs):
        raise InputError("a row is named twice")
    return Proof(multipliers, "intercept" not in answer or _field(answer, "intercept", bool))


def _field(answer: Any, key: str, kind: type) -> Any:
    """The value of a required key of an answer, checked to be of that type."""
    if not isinstance(answer, dict) or not isinstance(answer.get(key), kind):
        raise InputError(f"{key!r} is missing or of the wrong kind")
    return answer[key]


def _number(value: object) -> Number:
    """Read an exact number, which a certificate file holds as a string."""
    if not isinstance(value, str):
        raise InputError('each number must be written as a string, such as "3/2"')
    return parse(value, limits.CERTIFICATE_DIGITS)
