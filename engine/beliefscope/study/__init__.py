"""Sen and Getoor's 2006 comparison of ICA, mean field and loopy belief propagation, to rerun and vary."""

from beliefscope.study.case import Case
from beliefscope.study.generator import PARAMETERS, generate
from beliefscope.study.sweep import Sweep

__all__ = ["PARAMETERS", "Case", "Sweep", "generate"]
