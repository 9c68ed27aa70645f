"""The questions that follow a verdict: margins, minima, polynomials, networks and separation."""
