import subprocess
from contextlib import ExitStack

import pytest

from tests.support import COMMAND


@pytest.fixture
def serve(tmp_path):
    """Starts `reasoner serve` in an empty folder, and gives its process and its address."""
    with ExitStack() as stack:

        def start(*words, port=0):
            command = [*COMMAND, "serve", *words, "--no-browser", "--port", str(port)]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process, process.stdout.readline().strip()

        yield start
