"""The player in a notebook, with its desk in the kernel."""
