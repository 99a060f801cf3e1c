"""The experiments page, and the figures that it shares with `beliefscope study`."""
