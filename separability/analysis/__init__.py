"""The further questions: one file and one entry each, in the order of a report."""

from typing import Any

from separability.support.registry import Entry, Registry
lazy from separability.analysis.question import Question

QUESTIONS: Registry[Question[Any]] = Registry(
    "question",
    __name__,
    {
        "minimal-weights": Entry("minimal_weights", "The smallest integer weights."),
        "least-max-weight": Entry("least_maximum", "The integer weights whose largest is least."),
        "max-margin": Entry("max_margin", "The plane farthest from both classes."),
        "smallest-network": Entry("smallest_network", "The fewest hidden neurons."),
        "lowest-degree": Entry(
            "lowest_degree", "The lowest degree of a polynomial that separates."
        ),
        "fewest-errors": Entry("fewest_errors", "The fewest rows to give up."),
        "separation": Entry("separation", "Complete or quasi-complete separation, or overlap."),
        "chance": Entry("chance", "How often random labels would be separable."),
    },
)
