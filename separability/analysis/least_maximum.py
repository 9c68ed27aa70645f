"""The integer weights whose largest is least, as hardware asks."""

from dataclasses import replace
from functools import partial

from separability.analysis.minimal_weights import RECORD as LEAST_SUM
from separability.analysis.minimal_weights import minimal_weights

RECORD = replace(LEAST_SUM, answer=partial(minimal_weights, objective="max"))
