"""The graph, and all that it takes to run a rule on it."""
