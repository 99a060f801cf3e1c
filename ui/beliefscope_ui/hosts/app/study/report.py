"""What `beliefscope study` writes: tables as CSV, and figures in one HTML file that needs no network."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go
from plotly.io import templates
from plotly.offline import get_plotlyjs

from beliefscope.core.explanation import percent
from beliefscope.exports import csv_bytes, save
from beliefscope.study import results
from beliefscope.study.panels import PANELS
from beliefscope.study.settings import METHODS
from beliefscope.study.sweep import Sweep
from beliefscope.study.verdicts import RULES, verdicts
from beliefscope_ui.hosts.app.study import figures, looks, portraits, prose

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #262730; max-width: 80rem; margin: auto; padding: 1rem; }
h2 { margin: 2.5rem 0 0; }
.grid { display: grid; gap: 1.5rem 1rem; margin: 1rem 0; grid-template-columns: repeat(var(--across), 1fr); }
.grid > * { min-width: 0; }
@media (max-width: 40rem) { .grid { grid-template-columns: 1fr; } }
"""
_HEIGHT = 340
_CONFIG = {"displayModeBar": False, "responsive": True}


class Report:
    """Collects sections and tables about some runs, then writes them."""

    def __init__(self, name: str, runs: pd.DataFrame) -> None:
        self.text = ""
        """The main figures, for a terminal."""
        self._name, self._runs = name, runs
        self._tables = {} if runs.empty else {f"{name}-runs": runs}
        self._sections: list[str] = []
        self._charts = 0

    def add(self, part: str, panels: Mapping[str, Sequence[Sweep]], seed: int) -> None:
        """Add the named part of the study."""
        if part in panels:
            panel = PANELS[part]
            runs = pd.concat([sweep.select(self._runs) for sweep in panels[part]])
            self._table(part, results.summary(runs))
            grid = self._grid(figures.panel_charts(panel, panels[part], self._runs, _HEIGHT))
            caption = f"{panel.question} {prose.finding(panel, runs)} {figures.READING}"
            self._add(panel.title, caption, looks.legend(METHODS) + grid)
        elif part == "convergence":
            self._table(part, results.by_convergence(self._runs))
            self._add("Convergence", " ".join(figures.CONVERGENCE), self._grid(figures.convergence(self._runs, 460)))
        elif part == "verdicts":
            self._add_verdicts()
        elif part == "graphs":
            self._add("The graphs", portraits.PAIR, self._grid(portraits.pair(seed, 500)))
        else:
            charts, self._tables[part] = portraits.degree_charts(seed, _HEIGHT)
            self.text += "".join(f"{chart.layout.title.text}\n" for chart in charts)
            self._add("Degrees", portraits.DEGREES, self._grid(charts))

    def add_sweep(self, sweep: Sweep) -> None:
        """Add a sweep of the user's own."""
        self._table("sweep", results.summary(self._runs))
        grid = self._grid([figures.accuracy(sweep, self._runs, "", 500, self._runs)])
        self._add(sweep.option.label, figures.about(sweep), looks.legend(sweep.methods) + grid)

    def write(self, folder: Path, subtitle: str) -> list[Path]:
        """Write the HTML file, and a CSV file for each table."""
        page = (
            '<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>Beliefscope study</title><style>{_STYLE}{prose.STYLE}</style>"
            f"<script>{get_plotlyjs()}</script><main><h1>Beliefscope study</h1>"
            f"<p>After {prose.SOURCE}. {escape(subtitle)}</p>{''.join(self._sections)}</main></html>"
        )
        files = {folder / f"{self._name}.html": page.encode("utf-8")}
        files |= {folder / f"{name}.csv": csv_bytes(table) for name, table in self._tables.items()}
        save(files)
        return list(files)

    def _add_verdicts(self) -> None:
        judged = list(enumerate(verdicts(self._runs), 1))
        self._tables["verdicts"] = pd.DataFrame(
            {"conclusion": f"{number}. {verdict.claim}", "verdict": verdict.outcome, **vars(check)}
            for number, verdict in judged
            for check in verdict.checks
        )
        for number, verdict in judged:
            checks = "".join(f"   {c.rule} {c.answer}. {c.numbers}\n" for c in verdict.checks)
            self.text += f"{number}. {verdict.claim} {verdict.outcome.capitalize()}.\n{checks}\n"
        cards = "".join(prose.verdict(number, verdict) for number, verdict in judged)
        self._add("Verdicts", f"{prose.EXPLAINED} {RULES}", f'<div class="grid" style="--across:2">{cards}</div>')
        self._add("Our choices", "The source is silent on these.", prose.choices())

    def _table(self, name: str, table: pd.DataFrame) -> None:
        """Keep a table, and print it too if it is what the report is about."""
        self._tables[name] = table
        if name == self._name:
            constant = [column for column in table.loc[:, :"method"].columns[:-1] if table[column].nunique() == 1]
            shares = dict.fromkeys(["mean", "sd", "worst", "best"], percent)
            self.text += table.drop(columns=constant).to_string(index=False, formatters=shares, na_rep="") + "\n"

    def _add(self, heading: str, caption: str, body: str) -> None:
        self._sections.append(f"<h2>{escape(heading)}</h2><p>{escape(caption)}</p>{body}")

    def _grid(self, charts: Sequence[go.Figure]) -> str:
        cells = "".join(
            chart.update_layout(template=templates["plotly_white"]).to_html(
                _CONFIG, full_html=False, include_plotlyjs=False, div_id=f"chart-{number}"
            )
            for number, chart in enumerate(charts, self._charts)
        )
        self._charts += len(charts)
        return f'<div class="grid" style="--across:{min(len(charts), 3)}">{cells}</div>'
