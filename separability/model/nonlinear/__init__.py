"""The two ways past one neuron: networks, and new features."""
