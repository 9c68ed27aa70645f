"""The kinds of figure that `plot` draws: one file and one entry each."""

from separability.support.registry import Entry, Registry
lazy from separability.plots.scene import Drawing

FIGURES: Registry[Drawing] = Registry(
    "figure",
    __name__,
    {
        "verdict": Entry("answer_plot", "the line or plane, or the proof"),
        "curve": Entry("curve_plot", "the lowest-degree polynomial"),
        "network": Entry("network_plot", "a diagram of the neuron or network"),
        "lines": Entry("lines_plot", "each hidden neuron's line"),
        "regions": Entry("regions_plot", "where a network fires"),
        "hidden": Entry("hidden_plot", "the rows as two hidden neurons see them"),
        "training": Entry("training_plot", "a rule's first line and its last"),
        "errors": Entry("errors_plot", "the corrections or the loss in each pass"),
        "weights": Entry("weights_plot", "weight space, with a rule's path"),
        "bowl": Entry("bowl_plot", "ADALINE's squared error"),
        "margin": Entry("margin_plot", "the widest margin and its support rows"),
        "features": Entry("features_plot", "before and after new features"),
        "sixteen": Entry("sixteen_plot", "every function of two inputs"),
    },
)
