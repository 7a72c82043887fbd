"""Makes a module import the names in its stub as each is first used. Type checkers read the same stub."""

import ast
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def listed_in(module_file: str) -> dict[str, str]:
    """Each name in a module's stub, with the module that it comes from."""
    stub = ast.parse(Path(module_file).with_suffix(".pyi").read_bytes())
    imports = (line for line in stub.body if isinstance(line, ast.Import | ast.ImportFrom))
    return {alias.name: getattr(line, "module", alias.name) for line in imports for alias in line.names}


def on_first_use(module_file: str) -> Callable[[str], object]:
    """A `__getattr__` for the module."""

    def load(name: str) -> object:
        if name not in listed_in(module_file):
            raise AttributeError(f"{name} is not listed in the stub of {module_file}")
        source = listed_in(module_file)[name]
        if source == name:
            return import_module(name)
        return getattr(__import__(source, fromlist=[name]), name)

    return load
