"""`reasoner serve`."""

import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from reasoner import ReasonerError
from reasoner.cli import streams
from reasoner.cli.supervisor import ANSWERED
from reasoner.cli.workers import start_worker
from reasoner.workbench.server import serve


def run(options: Namespace) -> int:
    if options.format or options.graph or options.json or options.engine != "auto":
        mend = "For another format or graph, first write it as a .dsep file with 'reasoner convert'."
        raise ReasonerError("the workbench takes only a file, --port and --no-browser", mend)

    def announce(address: str) -> None:
        streams.write_line(address)
        streams.note("the workbench runs at that address until Ctrl-C. Changes are saved as they are made.")
        if options.browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(Path(options.file) if options.file else None, options.port, announce, start_worker)
    return ANSWERED
