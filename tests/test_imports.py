"""What the import contracts cannot see: imports inside functions, circles, and names that load late."""

import ast
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest
from importlinter.contracts.forbidden import ForbiddenContract
from importlinter.contracts.layers import LayersContract
from importlinter.contracts.protected import ProtectedContract

from flagboss.startup import late, libraries
from flagboss.startup.stubs import listed_in

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
CONTRACTS = {"forbidden": ForbiddenContract, "layers": LayersContract, "protected": ProtectedContract}
STUBS = {"late": listed_in(late.__file__), "libraries": listed_in(libraries.__file__)}


@pytest.fixture(scope="module")
def trees():
    return {
        ".".join(file.relative_to(ROOT / "app").with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            file.read_bytes()
        )
        for file in (ROOT / "app" / "flagboss").rglob("*.py")
    }


@pytest.fixture(scope="module")
def late_uses(trees):
    """Each module, stub and name, where a module uses a name that loads late."""
    return {
        (module, node.value.id, node.attr)
        for module, tree in trees.items()
        if (stubs := STUBS.keys() & set(imported_from("flagboss.startup", tree)))
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in stubs
    }


@pytest.fixture(scope="module")
def graph(late_uses):
    """Who imports whom, counting imports for type checkers and names that load late."""
    graph = grimp.build_graph("flagboss", include_external_packages=True, cache_dir=None)
    for module, stub, name in late_uses:
        source = STUBS[stub][name]
        if stub == "libraries":
            source = source.partition(".")[0]
        elif f"{source}.{name}" in graph.modules:
            source = f"{source}.{name}"
        graph.add_import(importer=module, imported=source)
    return graph


def imported_from(package, tree):
    lines = (line for line in tree.body if isinstance(line, ast.ImportFrom) and line.module == package)
    return [alias.name for line in lines for alias in line.names]


def test_no_function_imports_anything(trees):
    found = {
        f"{module}:{node.lineno}"
        for module, tree in trees.items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert not found, "import at the top of the file, or list the name in flagboss/startup/late.pyi"


def test_imports_make_no_circle(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


@pytest.mark.parametrize("options", SETTINGS["contracts"], ids=lambda options: options["name"])
def test_names_that_load_late_keep_the_contract(graph, options):
    session = {"root_packages": ["flagboss"], "include_external_packages": "True"}
    as_text = {key: str(value) if isinstance(value, bool) else value for key, value in options.items()}
    check = CONTRACTS[options["type"]](options["name"], session, as_text).check(graph, verbose=False)
    assert check.kept, check.metadata


def test_the_stubs_list_just_the_names_in_use(late_uses):
    assert {(stub, name) for _, stub, name in late_uses} == {(s, name) for s in STUBS for name in STUBS[s]}


@pytest.mark.parametrize("module", [late, libraries])
def test_every_listed_name_loads_and_no_other(module):
    assert all(getattr(module, name) for name in listed_in(module.__file__))
    assert not hasattr(module, "unlisted")


def test_only_start_up_tunes_the_collector(graph):
    assert graph.find_modules_that_directly_import("gc") == {"flagboss.startup.tuning"}
