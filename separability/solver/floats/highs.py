"""A linear program in HiGHS, which can be changed and solved again from its last basis."""

from time import monotonic
from typing import Any

import numpy as np
lazy import highspy
lazy from scipy.sparse import csc_array

from separability.arithmetic.numbers import Array
from separability.support.budget import Budget

_PRIMAL_SIMPLEX = 4  # as HiGHS numbers its strategies
_WORK_OF_A_PIVOT = 4  # operations for each entry of the matrix, beside those on the basis

type Bounds = tuple[Any, Any]  # lower and upper, each a number or an array


class LinearProgram:
    """Minimise cost . x, with x and matrix @ x within their bounds. It only proposes."""

    def __init__(self, matrix: Any, cost: Any, columns: Bounds, rows: Bounds) -> None:
        matrix = csc_array(matrix)
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        height, width = matrix.shape
        lp = highspy.HighsLp()
        lp.num_row_, lp.num_col_, lp.col_cost_ = height, width, np.full(width, cost, float)
        lp.col_lower_, lp.col_upper_ = (np.full(width, end, float) for end in columns)
        lp.row_lower_, lp.row_upper_ = (np.full(height, end, float) for end in rows)
        lp.a_matrix_.start_, lp.a_matrix_.index_ = matrix.indptr, matrix.indices
        lp.a_matrix_.value_ = matrix.data
        self._highs.passModel(lp)

    def set_cost(self, cost: Array) -> None:
        """Change the cost. The last basis stays feasible, which suits the primal method."""
        self._highs.setOptionValue("simplex_strategy", _PRIMAL_SIMPLEX)
        self._highs.changeColsCost(len(cost), np.arange(len(cost), dtype=np.int32), cost)

    def add_column(self, cost: float, rows: Array) -> None:
        """Add an unknown of at least 0, with a coefficient of 1 in these rows."""
        self._highs.setOptionValue("simplex_strategy", _PRIMAL_SIMPLEX)
        self._highs.addCol(cost, 0, np.inf, len(rows), rows.astype(np.int32), np.ones(len(rows)))

    def solve(self, budget: Budget) -> Array | None:
        """The best x, or None if none was found."""
        budget.check()
        highs = self._highs
        highs.setOptionValue("time_limit", highs.getRunTime() + budget.deadline - monotonic())
        highs.run()
        pivot = _WORK_OF_A_PIVOT * highs.getNumNz() + highs.getNumRow() ** 2 // 2
        budget.check(pivot * highs.getInfo().simplex_iteration_count)
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        return np.array(highs.getSolution().col_value)

    @property
    def duals(self) -> Array:
        """The rate at which the least cost changes with each row's bound."""
        return np.array(self._highs.getSolution().row_dual)
