"""Anyone's rule as a method. It runs node by node, and whatever goes wrong is traced to the user's own line."""

import contextlib
import inspect
import io
import linecache
import math
import re
import sys
import textwrap
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, ClassVar

import numpy as np

from beliefscope.core.arrays import Bools, Floats
from beliefscope.core.errors import InputError
from beliefscope.core.explanation import Explanation
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.options import DAMPING, MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.core.state import Moment
from beliefscope.learning.start import START
from beliefscope.methods.parts.markov import MarkovMethod
from beliefscope.methods.parts.potentials import NETWORK

type Function = Callable[..., Any]


class OwnRule(MarkovMethod):
    """Make a subclass with `from_functions` or `from_source`."""

    summary = "Each unknown node runs your rule."
    formula = ""
    pseudocode = ()
    options = (SCHEDULE, *NETWORK, START, DAMPING, MAX_ITERATIONS, TOLERANCE, SEED)
    in_blocks = False
    labelled = True
    functions: ClassVar[tuple[Function, ...]]
    """The rule, and the message's if there is one."""

    def rule(self, node: Node) -> Floats:
        return answer(self.functions[0], node)

    def sent(self, node: Node, to: Neighbour) -> Floats:
        return answer(self.functions[1], node, to)

    def uses_psi(self) -> bool:
        return self.message is not None or bool(re.search(r"\.(psi|w)\b", self.source))

    def reached(self) -> Bools | None:
        """A rule may draw on more than the network: on features, say."""
        return super().reached() if len(self.graph.classes) == 1 else None

    def explain(self, node: int, moment: Moment) -> Explanation:
        with quietly():  # it has printed once already
            return super().explain(node, moment)


def answer(function: Function, node: Node, *to: Neighbour, signed: bool = False) -> Floats:
    """What a user's function gives: a number for each class, which can be normalised unless it may be `signed`.

    With nobody to listen to, an average is 0 / 0. So a node with no neighbour and no answer keeps its belief.
    """
    try:
        given = function(node, *to)
    except (Exception, SystemExit) as error:
        if isinstance(error, ZeroDivisionError) and not node.neighbours:
            return node.belief
        raise InputError(f"{_where(node, *to)} raised {_described(error, function)}") from error
    try:
        vector = np.asarray(given, dtype=float)
    except TypeError, ValueError:
        vector = np.zeros(0)
    listed = vector.tolist() if vector.shape == (len(node.classes),) else None
    if listed and min(listed) >= 0 and 0 < sum(listed) < math.inf:
        return vector
    if signed and vector.ndim == 1 and vector.size and np.isfinite(vector).all():
        return vector
    if not node.neighbours and given is not None and vector.size and not np.nan_to_num(vector).any():
        return node.belief
    fault = _fault(given, listed, node.classes)
    raise InputError(f"{_where(node, *to)} gave {fault}\n{_returning_line(function, node, *to)}".rstrip())


def from_functions(rule: Function, message: Function | None = None, source: str | None = None) -> type[OwnRule]:
    """The method that these functions make."""
    functions = (rule,) if message is None else (rule, message)
    for function, wanted in zip(functions, ("node", "node, to"), strict=False):
        try:
            inspect.signature(function).bind(*wanted.split())
        except TypeError, ValueError:
            what = "A rule" if wanted == "node" else "A message"
            raise InputError(f"{what} must be a function that can be called as f({wanted}).") from None
    name = getattr(rule, "__name__", "<rule>")
    name = name if name.isidentifier() else "rule"
    fields = {
        "name": name,
        "title": "Your rule" if name == "rule" else f"Your rule: {name}",
        "source": "\n\n".join(map(_source, functions)) if source is None else source,
        "functions": functions,
        "message": None if message is None else OwnRule.sent,
    }
    return type("OwnRule", (OwnRule,), fields)


def from_source(text: str, filename: str = "rule.py") -> type[OwnRule]:
    """Run a user's own code, and take its function `rule` or `belief`, or its only other one, and `message`.

    Never give it a visitor's text on a server.
    """
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    names: dict[str, Any] = {"__name__": "rule", "__file__": filename}
    try:
        exec(compile(text, filename, "exec"), names)
    except SyntaxError as error:
        raise InputError(f"The rule is not valid Python: {error.msg}.\n{_line(filename, error.lineno)}") from None
    except (Exception, SystemExit) as error:
        raise InputError(f"Before any update, the code raised {_described(error, filename)}") from error
    defined = {name: f for name, f in names.items() if inspect.isfunction(f) and f.__code__.co_filename == filename}
    message = defined.pop("message", None)
    rules = [defined[name] for name in ("rule", "belief") if name in defined][:1] or list(defined.values())
    if len(rules) != 1:
        found = f"has the functions {', '.join(defined)}" if defined else "has no function for a node's belief"
        raise InputError(f"{filename} {found}. Name the one to run `rule`: def rule(node): ...")
    return from_functions(rules[0], message, text.strip("\n"))


def _source(function: Function) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).strip("\n")
    except OSError, TypeError:
        return f"# Python has not kept the text of {getattr(function, '__name__', 'this rule')}."


def _where(node: Node, to: Neighbour | None = None) -> str:
    what = "the rule" if to is None else f"the message to node '{to.name}'"
    return f"At node '{node.name}' in iteration {node.iteration}, {what}"


def _fault(given: Any, listed: list[float] | None, classes: tuple[str, ...]) -> str:
    if given is None:
        return "nothing. Does it end with `return`?"
    if listed is None:
        shown = " ".join(str(given).split())[:80]
        return f"{shown}, but it must give one number for each class ({', '.join(classes)})."
    if not all(map(math.isfinite, [*listed, sum(listed)])):
        return f"{listed}, but each must be a finite number. Is something divided by 0, or too large?"
    if min(listed) < 0:
        return f"{listed}, but no number may be negative."
    return f"{listed}, which cannot be scaled to add up to 1. To leave a belief as it is, return node.belief."


def _described(error: BaseException, code: Function | str) -> str:
    """An exception, and the last of the user's lines on the way to it."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    filename = code if isinstance(code, str) else frames[0].filename if frames else ""
    own = [frame for frame in frames if frame.filename == filename]
    return f"{type(error).__name__}: {error}".rstrip(": ") + (f"\n{_line(filename, own[-1].lineno)}" if own else "")


def _returning_line(function: Function, *arguments: Any) -> str:
    """Which line a function returns from, found by running it again."""
    lines: list[str] = [""]
    before, outer = sys.getprofile(), sys._getframe()

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_back is outer:
            lines.append(_line(frame.f_code.co_filename, frame.f_lineno))

    with quietly(), contextlib.suppress(Exception):
        sys.setprofile(watch)
        try:
            function(*arguments)
        finally:
            sys.setprofile(before)
    return lines[-1]


def _line(filename: str, number: int | None) -> str:
    text = linecache.getline(filename, number or 0).strip()
    return f"  {filename}, line {number}{f': {text}' if text else ''}"


def quietly() -> contextlib.AbstractContextManager[object]:
    return contextlib.redirect_stdout(io.StringIO())
