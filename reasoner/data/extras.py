"""Libraries that only some formats need, and that a plain installation leaves out."""

from importlib.util import find_spec

from reasoner.errors import ReasonerError


def require(module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise ReasonerError(f"{purpose} needs {module}", "In the project's folder, run: pip install '.[data]'")
