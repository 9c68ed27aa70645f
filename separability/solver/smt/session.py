"""z3, behind one small class that is safe in threads and stops when told to."""

import threading
from math import inf
from typing import Any

lazy import z3

from separability.arithmetic.numbers import Number, digits, parse
from separability.support.budget import Budget
from separability.support.errors import Undecided

_POLL_SECONDS = 0.02  # seconds between looks at the clock
_WORK_OF_A_STEP = 1500  # z3 counts steps of its own, about a million in a second or two


def numeral(value: int) -> str:
    """An integer in SMT-LIB, which has no negative literals."""
    return digits(value) if value >= 0 else f"(- {digits(-value)})"


def weighted_sum(coefficients: list[int] | tuple[int, ...], names: list[str]) -> str:
    """The SMT-LIB term for a linear combination of the named variables."""
    pairs = zip(coefficients, names, strict=True)
    return f"(+ 0 {' '.join(f'(* {numeral(c)} {name})' for c, name in pairs if c)} 0)"


class Z3:
    """An incremental z3 solver with its own context, bound to a budget.

    Constraints are SMT-LIB text, which z3 reads far faster than Python builds terms.
    """

    def __init__(self, budget: Budget, logic: str | None = None) -> None:
        self._z3, self._budget, self._context = z3, budget, z3.Context()
        context = self._context
        self._solver = z3.SolverFor(logic, ctx=context) if logic else z3.SimpleSolver(ctx=context)
        self._solver.set(ctrl_c=False)
        self._sorts: dict[str, str] = {}
        self._steps = 0

    def declare(self, sort: str, names: list[str]) -> list[str]:
        """Declare variables of an SMT-LIB sort, and return their names."""
        self._sorts |= dict.fromkeys(names, sort)
        self._solver.from_string("".join(f"(declare-const {name} {sort})" for name in names))
        return names

    def require(self, facts: list[str]) -> None:
        """Assert these SMT-LIB formulas."""
        self._solver.from_string("".join(f"(assert {fact})" for fact in facts))

    def satisfiable(self, assuming: list[str] | tuple[()] = ()) -> bool:
        """Whether the constraints can hold with these Boolean variables assumed true.

        z3 runs in a thread, so that the deadline or Ctrl-C can interrupt it.
        """
        self._budget.check()
        if limited := self._budget.effort < inf:
            self._solver.set(rlimit=int(self._budget.effort / _WORK_OF_A_STEP) + 1)
        assumptions = [self._constant(name) for name in assuming]
        outcome: list[Any] = []
        finished = threading.Event()

        def work() -> None:
            try:
                outcome.append(self._solver.check(assumptions))
            finally:
                finished.set()

        threading.Thread(target=work, daemon=True).start()
        try:
            while not finished.wait(_POLL_SECONDS):
                self._budget.check_clock()
        finally:
            while not finished.is_set():
                self._context.interrupt()
                finished.wait(_POLL_SECONDS)
        if limited:
            steps = self._solver.statistics().get_key_value("rlimit count")
            self._budget.effort -= (steps - self._steps) * _WORK_OF_A_STEP
            self._steps = steps
        if not outcome or outcome[0] == self._z3.unknown:
            raise Undecided(f"undecided: z3 gave up ({self._solver.reason_unknown()})")
        return bool(outcome[0] == self._z3.sat)

    def core(self) -> list[str]:
        """The assumptions in the unsatisfiable core of the last check."""
        return [term.decl().name() for term in self._solver.unsat_core()]

    def numbers(self, names: list[str]) -> list[Number]:
        """The exact values of these numeric variables in the model."""
        return [parse(value.as_string(), 10**7) for value in self._values(names)]

    def truths(self, names: list[str]) -> list[bool]:
        """The values of these Boolean variables in the model."""
        return [self._z3.is_true(value) for value in self._values(names)]

    def _values(self, names: list[str]) -> list[Any]:
        model = self._solver.model()
        return [model.eval(self._constant(name), model_completion=True) for name in names]

    def _constant(self, name: str) -> Any:
        return getattr(self._z3, self._sorts[name])(name, self._context)
