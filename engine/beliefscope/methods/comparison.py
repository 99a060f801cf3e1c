"""Several methods on one graph."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from beliefscope import methods
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.core.trace import Trace

BASELINE = "features"
MOST_COMPARED = 4
"""Runs that the player shows side by side."""


def options_of(names: Iterable[methods.Rule]) -> list[Option]:
    """The options that any of these methods takes, each once."""
    return list({option.name: option for name in names for option in methods.find(name).options}.values())


def taken_by(name: methods.Rule, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that a method has an option for."""
    return {o.name: settings[o.name] for o in methods.find(name).options if o.name in settings}


def with_baseline(graph: Graph, names: Sequence[str]) -> list[str]:
    """The methods, then features alone, where the graph has any."""
    return list(dict.fromkeys([*names, *([BASELINE] if graph.features is not None else [])]))


def summary(traces: Sequence[Trace]) -> list[dict[str, Any]]:
    """A row for each run. `gain` is over features alone; `differs` counts nodes predicted unlike the first run."""
    baseline = next((trace.accuracy for trace in traces if trace.method.name == BASELINE), None)
    return [
        {
            "method": trace.method.name,
            "accuracy": trace.accuracy,
            "gain": None if baseline is None or trace.accuracy is None else trace.accuracy - baseline,
            "undecided": trace.undecided,
            "differs": int((trace.predicted() != traces[0].predicted()).sum()),
            "status": trace.status,
            "iterations": trace.iterations,
            "seconds": trace.seconds,
        }
        for trace in traces
    ]
