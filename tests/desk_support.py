"""Driving a desk as the player does, without a browser."""

import json

from beliefscope_ui.desk import parts, recipes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Attached
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.desk.scene.packing import unpack


def new_desk(comparing=False, files=None, **query):
    """A new visitor's playground, reached by this link."""
    desk = Desk(recipes.make(recipes.FIRST, Resources()), parts.PLAYGROUND)
    desk.first = ask(desk, "link", files, query=query, comparing=comparing)
    return desk


def ask(desk, kind, files=None, **fields):
    """The header of the scene that answers a message. The message goes through JSON, as a real one does."""
    attached = [
        Attached(name, text if isinstance(text, bytes) else text.encode()) for name, text in (files or {}).items()
    ]
    reply = desk.handle(json.loads(json.dumps({"do": kind, **fields})), attached)
    return unpack(reply)["scene"]


def edit(desk, op, **fields):
    return ask(desk, "edit", edit={"op": op, **{name.rstrip("_"): value for name, value in fields.items()}})


def controls(scene):
    """Every control on show, however deep."""
    waiting = [*scene["controls"], *scene["sheets"]]
    for control in waiting:
        waiting += control.get("children", [])
    return waiting


def control(scene, label):
    return next((each for each in controls(scene) if each["label"] == label), None)


def use(desk, label, value=None, **more):
    """Set the control with this label."""
    send = dict(control(ask(desk, "look"), label)["send"])
    return ask(desk, send.pop("do"), **send, value=value, **more)


def problems(scene):
    return " ".join(each["value"] for each in controls(scene) if each["label"] == "problem")
