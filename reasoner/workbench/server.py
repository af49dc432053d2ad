"""The workbench's server: its routes, and its start on the loopback address."""

import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import reasoner
from reasoner.errors import ReasonerError
from reasoner.workbench.folder import Folder
from reasoner.workbench.guard import Guard
from reasoner.workbench.processes import Lane
from reasoner.workbench.stamps import Stamps

_HERE = Path(__file__).parent
# A wheel holds the examples inside the package, and a clone beside it.
_EXAMPLES = next(path for path in (_HERE.parent / "examples", _HERE.parent.parent / "examples") if path.is_dir())
_FIRST_EXAMPLE = "adjustment"
# The browser keeps unsaved text by port, so the same one is used whenever it is free.
_USUAL_PORT = 8765
_LANES = ("view", "answer", "panel")


class Workbench:
    def __init__(self, file: Path | None, start_worker: Callable[[], None]) -> None:
        self.folder = Folder(file.resolve().parent if file else Path())
        self.lanes = {name: Lane(self.folder.path, start_worker) for name in _LANES}
        self._first = self._opening(file)

    def _opening(self, file: Path | None) -> dict[str, Any]:
        """The file to edit, and the text to start it with if it does not exist. Nothing is written before an edit."""
        if file is None:
            return {"file": "untitled.dsep", "text": self._examples()[_FIRST_EXAMPLE]}
        if file.suffix.lower() == ".dsep":
            return {"file": file.resolve().name, "text": ""}
        name = f"{Path(file.name.removesuffix('.gz')).stem.lstrip('.') or 'model'}.dsep"
        if self.folder.file(name).exists():
            return {"file": name, "text": "", "note": f"{name} is beside {file.name} already, so that is what is open."}
        note = f"Changes are saved as {name}; {file.name} stays as it is."
        return {"file": name, "text": reasoner.load(file).text(), "note": note}

    def _examples(self) -> dict[str, str]:
        return {path.stem: path.read_text(encoding="utf-8") for path in sorted(_EXAMPLES.glob("*.dsep"))}

    def start(self) -> dict[str, Any]:
        criteria = [{"name": one.name, "summary": one.summary} for one in reasoner.rule_sets()]
        return self._first | {"folder": str(self.folder.path), "examples": self._examples(), "criteria": criteria}

    def read(self, file: str) -> dict[str, Any]:
        return self.folder.read(file)._asdict() | {"files": self.folder.names()}

    def save(self, file: str, text: str, revision: str, writer: str) -> dict[str, Any]:
        version, copy = self.folder.save(file, text, revision, writer)
        return version._asdict() | {"copy": copy}

    def rename(self, file: str, to: str, text: str) -> dict[str, Any]:
        self.folder.rename(file, to, text)
        return {}

    def compare(self, stamps: Stamps) -> dict[str, Any]:
        return {"hasChanged": self.folder.has_changed(stamps)}

    async def files(self, request: Request) -> JSONResponse:
        actions: dict[str, Callable[..., dict[str, Any]]] = {
            "start": self.start,
            "read": self.read,
            "save": self.save,
            "rename": self.rename,
            "compare": self.compare,
        }
        return JSONResponse(await run_in_threadpool(actions[request.path_params["action"]], **await request.json()))

    async def add(self, request: Request) -> JSONResponse:
        return JSONResponse(
            {"file": await run_in_threadpool(self.folder.add, request.query_params["name"], await request.body())}
        )

    async def work(self, request: Request) -> JSONResponse:
        lane, action = self.lanes[request.path_params["lane"]], request.path_params["action"]
        stream, number = request.query_params["stream"], int(request.query_params["number"])
        # Once the body has been read, the only message that can still come is that the page has gone.
        return JSONResponse(await lane.run(stream, number, action, await request.json(), request.receive))


def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, OSError):
        error = ReasonerError(f"the system reports an error: {error.strerror}", "Check the file's name and folder.")
    known = error if isinstance(error, ReasonerError) else ReasonerError(f"the request is not understood: {error!r}")
    return JSONResponse({"error": known.json()}, 400)


def _application(workbench: Workbench, token: str) -> Starlette:
    routes = [
        Route("/files/add", workbench.add, methods=["POST"]),
        Route("/files/{action}", workbench.files, methods=["POST"]),
        Route("/lanes/{lane}/{action}", workbench.work, methods=["POST"]),
        Mount("/shared", StaticFiles(directory=_HERE.parent / "render" / "page")),
        Mount("/", StaticFiles(directory=_HERE / "page", html=True)),
    ]
    handlers: dict[Any, Any] = dict.fromkeys(
        (ReasonerError, OSError, KeyError, TypeError, ValueError, AttributeError), _refuse
    )
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise ReasonerError(f"cannot listen on port {port}: {error}", "Choose another, or leave out --port.") from None


def serve(
    file: Path | None, port: int | None, announce: Callable[[str], object], start_worker: Callable[[], None]
) -> None:
    """`announce` gets the address. `start_worker` runs first in each process that works for the page."""
    if file and not file.resolve().parent.is_dir():
        raise ReasonerError("the file's folder does not exist", "Check the path.", str(file))
    with _listen(port) as listener:
        # A reply is written in two parts, and the second must not wait for the first to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        workbench, token, port = Workbench(file, start_worker), secrets.token_urlsafe(24), listener.getsockname()[1]
        guarded = Guard(_application(workbench, token), token, port)
        settings = uvicorn.Config(guarded, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=1)
        announce(f"http://127.0.0.1:{port}/{token}/")
        try:
            uvicorn.Server(settings).run([listener])
        finally:
            for lane in workbench.lanes.values():
                lane.close()
