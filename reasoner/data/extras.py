"""Libraries that only some formats need, and that a plain installation leaves out."""

from importlib.util import find_spec

from reasoner.errors import ReasonerError, how_to_install


def require(module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise ReasonerError(f"{purpose} needs {module}", f"Run: {how_to_install(module)}")
