"""Which files an answer came from, so that the page can ask again when one of them changes."""

import os
from pathlib import Path

from reasoner import Job

# For each file's path from the model's folder, something that changes when the file does; empty if it is not there.
Stamps = dict[str, str]


def stamp_of(path: Path) -> str:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"


class StampingJob(Job):
    """Reads only inside the working directory, and notes each file as it is about to be read."""

    def __init__(self) -> None:
        super().__init__(folders=[Path()])
        self.stamps: Stamps = {}

    def check_readable(self, path: Path) -> None:
        super().check_readable(path)
        self.stamps[os.path.relpath(path)] = stamp_of(path)
