"""Every name and default that reaches the disk. `python -m tests.formats.stored_names` writes the list."""

import inspect
import json
import pkgutil
from dataclasses import MISSING, fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlmodel import SQLModel

import flagboss
from flagboss.content.load import shipped
from flagboss.rules.core.actions import STORED
from flagboss.rules.core.keys import Key
from flagboss.rules.core.requests import Throw
from flagboss.rules.core.steps import OtherLog, Step
from flagboss.rules.filers import FILERS

LISTED = Path(__file__).with_name("stored-names.txt")
IN_SETTINGS = ("flagboss.exchange.results.answers", "flagboss.web.passes")
STORING = ("flagboss.content", "flagboss.rules", "flagboss.store", *IN_SETTINGS)
SHIPPED_RACES = list(shipped()["races"])
FAMILIES = ("clan_wars", "old_world", "square_grid", "skirmish", "scenarios", "campaign")


def stored_names():
    """One line for each, sorted."""
    modules = [
        import_module(each.name)
        for each in pkgutil.walk_packages(flagboss.__path__, "flagboss.")
        if each.name.startswith(STORING)
    ]
    lines = {*_fields("step", Step), *_fields("other log", OtherLog), *_marks(modules)}
    for game, filer in FILERS.items():
        for name, action in filer.rules.actions.items():
            lines.update(_action(f"action {game} {name}", action))
        for name, event in filer.rules.events.items():
            lines.update(_fields(f"event {game} {name} v{event.version}", event))
    lines.update(f"request {kind.kind}" for kind in _kinds_of(Throw))
    for model in _kinds_of(BaseModel):
        # The database's tables change by migrations, which test_formats.py holds to account.
        if not issubclass(model, SQLModel):
            lines.update(_model(model))
    return sorted(lines)


def _kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith(STORING):
            yield kind
        yield from _kinds_of(kind)


def _spelt(default):
    return f" = {json.dumps(to_jsonable_python(default), ensure_ascii=False, sort_keys=True)}"


def _action(title, action):
    yield title
    kinds, names = get_type_hints(action), STORED[action].parameters
    for each in list(inspect.signature(action).parameters.values())[1:]:
        yield f"{title}: {names[each.name]}{'' if each.default is each.empty else _spelt(each.default)}"
        if is_dataclass(kind := kinds.get(each.name)):
            yield from _fields(f"argument {kind.__name__}", kind)


def _fields(title, kind):
    yield title
    for each in fields(kind):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        yield f"{title}: {each.name}{'' if default is MISSING else _spelt(default)}"


def _family(module):
    return [part for part in module.split(".") if part in FAMILIES]


def _model(model):
    title = " ".join(["model", *_family(model.__module__), model.__name__.lstrip("_")])
    model.model_rebuild(raise_errors=False)
    for name, field in model.model_fields.items():
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        if field.is_required():
            yield f"{title}: {name}"
        elif isinstance(default, BaseModel):
            yield f"{title}: {name}{_spelt(default.model_dump(exclude_defaults=True))}"
        elif default != field.get_default(call_default_factory=True):
            yield f"{title}: {name} = a new one each time"
        else:
            yield f"{title}: {name}{_spelt(default)}"
        words = SHIPPED_RACES if name == "race" else _words(field.annotation)
        yield from (f"{title}: {name} may be {word}" for word in words)


def _words(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [word for inner in get_args(annotation) for word in _words(inner)]


def _marks(modules):
    """The kinds of mark. A scenario's are placed in an Epic battle too, and Epic's have no prefix."""
    for module in modules:
        family = [each for each in _family(module.__name__) if each != "scenarios"]
        keys = (each for each in vars(module).values() if isinstance(each, Key))
        yield from (" ".join(("mark", *family, key)) for key in keys)


def write_names(path):
    path.write_text("\n".join(stored_names()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_names(LISTED)
