"""The rules that learn by trial and error, and their check against the solver."""
