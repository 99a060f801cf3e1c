"""Results as rows of text, for the app and the command line alike."""

from collections.abc import Sequence

from beliefscope import Trace
from beliefscope.core.explanation import percent
from beliefscope.methods.comparison import summary

Table = tuple[list[str], list[list[str]]]


def comparison(traces: Sequence[Trace]) -> Table:
    head = [
        "Method",
        "Accuracy",
        "Over features",
        "Undecided",
        "Unlike the first",
        "Status",
        "Iterations",
        "Time",
    ]
    return head, [
        [
            row["method"],
            "–" if row["accuracy"] is None else percent(row["accuracy"]),
            "–" if row["gain"] is None else f"{100 * row['gain']:+.1f}",
            f"{row['undecided']:,}",
            f"{row['differs']:,}",
            row["status"],
            f"{row['iterations']:,}",
            f"{1000 * row['seconds']:,.0f} ms",
        ]
        for row in summary(traces)
    ]


def confusion(trace: Trace) -> Table:
    classes = trace.graph.classes
    rows = [[name, *map(str, counts)] for name, counts in zip(classes, trace.score.confusion.tolist(), strict=True)]
    return ["True \\ predicted", *classes, "none"], rows
