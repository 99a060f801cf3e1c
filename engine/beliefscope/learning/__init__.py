"""What is learned from the known nodes: classifiers, and the potentials φ and ψ."""
