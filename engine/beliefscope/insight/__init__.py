"""Questions about a finished run: why this class, what if, which node next, and why it settles."""

from beliefscope.insight.differences import Difference, difference
from beliefscope.insight.influences import Why, influence, why
from beliefscope.insight.ranking import Ranking, next_to_label, rank
from beliefscope.insight.settling import rate

__all__ = ["Difference", "Ranking", "Why", "difference", "influence", "next_to_label", "rank", "rate", "why"]
