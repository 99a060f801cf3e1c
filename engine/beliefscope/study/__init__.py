"""Sen and Getoor's 2006 comparison of ICA, mean field and loopy belief propagation, to rerun and vary."""

from beliefscope.study.generator import PARAMETERS, generate

__all__ = ["PARAMETERS", "generate"]
