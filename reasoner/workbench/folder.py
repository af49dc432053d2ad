"""The one folder that the workbench reads and writes. No save ever replaces text that its sender has not seen."""

import re
import threading
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from reasoner.errors import ReasonerError
from reasoner.system.files import decode, read_bytes, write_whole

_EDITED = (".dsep", ".lp")


class Version(NamedTuple):
    text: str
    # Names the file's content; empty while there is no file.
    revision: str


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path.resolve(), threading.Lock()

    def file(self, name: str) -> Path:
        path = self.path / name
        if re.search(r"[/\\\0]|^\.|^$", name) or not path.resolve().is_relative_to(self.path):
            raise ReasonerError(f"'{name}' is not a file in the model's folder", "Move or copy it there.")
        return path

    def names(self) -> list[str]:
        return sorted(path.name for path in self.path.iterdir() if path.is_file() and not path.name.startswith("."))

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

    def save(self, name: str, text: str, revision: str) -> tuple[Version, str | None]:
        """The file as it now is. If it had changed since that revision, the text goes into a copy, which is named."""
        with self._lock:
            current = self.read(name)
            if current.revision and current.text == text:
                return current, None
            if current.revision not in ("", revision):
                copy = self.unused_name(f"{Path(name).stem}-unsaved{Path(name).suffix}")
                write_whole(self.file(copy), text.encode())
                return current, copy
            is_from_windows = current.revision and b"\r\n" in read_bytes(self.file(name))
            write_whole(self.file(name), (text.replace("\n", "\r\n") if is_from_windows else text).encode())
            return self.read(name), None
