"""The one folder that the workbench reads and writes. No save ever replaces text that its sender has not seen."""

import re
import threading
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from reasoner.errors import ReasonerError
from reasoner.system.files import decode, read_bytes, write_whole
from reasoner.workbench.stamps import Stamps, stamp_of

_EDITED = (".dsep", ".lp")


class Version(NamedTuple):
    text: str
    # Names the file's content; empty while there is no file.
    revision: str


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path.resolve(), threading.Lock()
        # What each page saved last. It may never have got the reply.
        self._last_saves: dict[tuple[str, str], Version] = {}

    def file(self, name: str) -> Path:
        path = self.path / name
        if re.search(r"[/\\\0]|^\.|^$", name) or not path.resolve().is_relative_to(self.path):
            raise ReasonerError(
                f"'{name}' is not the name of a file in the model's folder",
                "It must have no slash, and must not start with a dot.",
            )
        return path

    def names(self) -> list[str]:
        return sorted(path.name for path in self.path.iterdir() if path.is_file() and not path.name.startswith("."))

    def has_changed(self, stamps: Stamps) -> bool:
        paths = {self.path / name: stamp for name, stamp in stamps.items()}
        return any(stamp_of(path) != stamp for path, stamp in paths.items() if path.resolve().is_relative_to(self.path))

    def _edited_file(self, name: str) -> Path:
        if not name.lower().endswith(_EDITED):
            raise ReasonerError(f"'{name}' cannot be edited here", "Only .dsep models and .lp rule files can.")
        return self.file(name)

    def read(self, name: str) -> Version:
        if not (path := self._edited_file(name)).exists():
            return Version("", "")
        data = read_bytes(path)
        return Version(decode(name, data).text if data else "", sha256(data).hexdigest())

    def unused_name(self, wanted: str) -> str:
        stem, dot, ending = wanted.partition(".")
        names = (f"{stem}{f'-{number}' if number > 1 else ''}{dot}{ending}" for number in count(1))
        return next(name for name in names if not self.file(name).exists())

    def add(self, wanted: str, data: bytes) -> str:
        """Write a new file, and return the name that it got."""
        with self._lock:
            write_whole(self.file(name := self.unused_name(wanted)), data)
            return name

    def rename(self, old: str, new: str, text: str) -> None:
        """If there is no such file yet, the new one starts with the text."""
        with self._lock:
            source, target = self._edited_file(old), self._edited_file(new)
            if target.exists():
                raise ReasonerError(f"there is already a file '{new}'", "Choose another name.")
            if source.exists():
                source.rename(target)
            else:
                write_whole(target, text.encode())

    def save(self, name: str, text: str, revision: str, writer: str) -> tuple[Version, str | None]:
        """The file as it now is. If another has changed it since that revision, the text goes into a named copy."""
        with self._lock:
            current, own = self.read(name), self._last_saves.get((writer, name))
            if current.revision and current.text == text:
                return current, None
            if current.revision not in ("", revision) and current != own:
                if own and own.text == text:  # It was saved once, and the other change came later.
                    return current, None
                copy = self.unused_name(f"{Path(name).stem}-unsaved{Path(name).suffix}")
                write_whole(self.file(copy), text.encode())
                return current, copy
            is_from_windows = current.revision and b"\r\n" in read_bytes(self.file(name))
            write_whole(self.file(name), (text.replace("\n", "\r\n") if is_from_windows else text).encode())
            saved = self._last_saves[writer, name] = self.read(name)
            return saved, None
