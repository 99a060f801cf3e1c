"""A case's graph: a sample, graph files or a workspace, and the changes that the case makes to it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import beliefscope as bs
from beliefscope import edits, workspace
from beliefscope.workspace import Workspace
from beliefscope_ui.course.blocks import Block, count, number, one_or_more, table, tables, text
from beliefscope_ui.desk.sources import hide_some

_SOURCES = ("graph", "sample", "workspace")
KEYS = (*_SOURCES, "reading", "known", "split", "edits")

type _Choices = tuple[tuple[str, Any], ...]
type _Stamped = tuple[Path, int, int]
"""A file with its time and size, so that a cache sees a saved change."""


def read_graph(block: Block) -> Workspace:
    """The graph, with the methods, settings and step that its source suggests."""
    opened = _source(block)
    return replace(opened, graph=_changed(opened.graph, block))


@lru_cache(maxsize=256)
def _changed(source: bs.Graph, block: Block) -> bs.Graph:
    """An unchanged block gives the same object again, so that its layout and its runs are made once."""
    graph, split = source, block.get("split", count, 0)
    if "known" in block:
        graph = block.get("known", lambda share: source.with_known(number(share), split), graph)
    elif "graph" in block:
        graph, _ = hide_some(graph, split)
    for edit in block.parts("edits", block.get("edits", tables, [])):
        with edit.at():
            graph = edits.apply(graph, {key: _edit_field(key, value) for key, value in edit.values.items()})
    return graph


def _edit_field(key: str, value: Any) -> Any:
    """TOML has no null, so an empty class stands for none. Ids may be written as numbers."""
    if key in ("node", "source", "target", "class") and type(value) is int:
        return str(value)
    return None if (key, value) == ("class", "") else value


def _source(block: Block) -> Workspace:
    given = [key for key in _SOURCES if key in block]
    with block.at(*given[1:2]):
        if len(given) != 1:
            raise bs.InputError('A case needs one of graph = "FILE", sample = "NAME" and workspace = "FILE".')
    with block.at("reading"):
        if "reading" in block and given != ["graph"]:
            raise bs.InputError("Only a graph's files take reading.")
    choices: _Choices = block.get("reading", _choices, ())
    names: tuple[str, ...] = block.get("graph", one_or_more, ())
    with block.at(given[0]):
        if "sample" in block:
            return _sample(block.get("sample", text, ""))
        if "workspace" in block:
            return _workspace(_stamped(block.path.parent / block.get("workspace", text, "")))
        return _files(tuple(_stamped(block.path.parent / name) for name in names), choices)


def _choices(value: Any) -> _Choices:
    return tuple(
        (key, each if isinstance(each, str | bool) else one_or_more(each)) for key, each in table(value).items()
    )


def _stamped(path: Path) -> _Stamped:
    if not path.is_file():
        raise bs.InputError(f"There is no file {path}. A path starts from the lesson's folder.")
    status = path.stat()
    return path, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)
def _sample(name: str) -> Workspace:
    return _with_presets(Workspace(bs.sample(name)), None)


@lru_cache(maxsize=64)
def _files(files: tuple[_Stamped, ...], choices: _Choices) -> Workspace:
    paths = [path for path, *_ in files]
    if not paths:
        raise bs.InputError("graph must name a file.")
    return Workspace(bs.read(*paths, **dict(choices)).replace(title=paths[0].stem))


@lru_cache(maxsize=64)
def _workspace(file: _Stamped) -> Workspace:
    from beliefscope.formats import open_files

    saved = workspace.loads(open_files(file[:1])[0].data)
    return _with_presets(saved, saved.method)


def _with_presets(opened: Workspace, method: str | None) -> Workspace:
    """Move a graph's own presets among the settings, so that a case has them all in one place."""
    presets = dict(opened.graph.settings)
    own = presets.pop("method", opened.method)
    graph = opened.graph.replace(settings={})
    return replace(opened, graph=graph, method=method or own, settings=presets | dict(opened.settings))
