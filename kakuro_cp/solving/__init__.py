"""From a model to a verdict: presolve, the portfolio of solvers, and sessions."""
