import ast
import pkgutil
from graphlib import TopologicalSorter

from tests.support import ROOT

LAYERS = [
    "errors limits job registry system graph",
    "criteria",
    "engine",
    "language formats",
    "render",
    "questions",
    "search data",
    "api discovery",
    "workbench",
    "cli __main__",
]
HEIGHTS = {f"reasoner.{name}": height for height, layer in enumerate(LAYERS) for name in layer.split()}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "reasoner").rglob("*.py")
}
del MODULES["reasoner"]


def imports(module):
    """Every import, those inside functions too."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            found.update(
                whole if (whole := f"{node.module}.{alias.name}") in MODULES else node.module for alias in node.names
            )
    return found


def height(module):
    return HEIGHTS[module] if module in HEIGHTS else height(module.rpartition(".")[0])


def test_imports_run_one_way():
    uses = {module: imports(module).intersection(MODULES) for module in MODULES}
    assert [(module, used) for module in uses for used in uses[module] if height(used) > height(module)] == []
    assert len(list(TopologicalSorter(uses).static_order())) == len(MODULES)


def test_clingo_stays_in_the_engine():
    users = {module for module in MODULES if any(name.startswith("clingo") for name in imports(module))}
    assert users and all(module.startswith(("reasoner.engine.", "reasoner.criteria.")) for module in users)


def test_the_command_line_uses_only_the_public_interface():
    for module in (module for module in MODULES if module.startswith("reasoner.cli.")):
        others = {
            name for name in imports(module) if name.startswith("reasoner.") and not name.startswith("reasoner.cli")
        }
        assert others <= {"reasoner.limits", "reasoner.workbench.server"}, module
        attributes = [
            node.attr for node in ast.walk(ast.parse(MODULES[module].read_text())) if isinstance(node, ast.Attribute)
        ]
        assert {name for name in attributes if name.startswith("_") and not name.endswith("__")} <= {"_exit"}, module


def test_scripts_that_no_test_runs_import_only_what_exists():
    for path in [*(ROOT / "benchmarks").glob("*.py"), ROOT / "tests" / "fuzz.py"]:
        for statement in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(statement, ast.Import):
                names = [alias.name for alias in statement.names]
            elif isinstance(statement, ast.ImportFrom):
                names = [f"{statement.module}.{alias.name}" for alias in statement.names]
            else:
                continue
            for name in names:
                if name.startswith("reasoner."):
                    assert pkgutil.resolve_name(name), f"{path.name} imports {name}"
