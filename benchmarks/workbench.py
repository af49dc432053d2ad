"""The workbench in Chromium: from the command to the first answer, and from a click or an edit to the next."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.harness import SEED, Row, network, random_dag

# In the page, so that the time of driving the browser is left out. It ends once the answer has been painted.
TIMED = """async ([action, what]) => {
  const verdict = document.getElementById("verdict");
  const answered = new Promise((done) => new MutationObserver(done).observe(verdict, {childList: true}));
  const started = performance.now();
  if (action === "type") {
    const area = document.querySelector("textarea");
    area.value += what;
    area.dispatchEvent(new Event("input"));
  } else {
    const [shapes, key] = action === "click" ? [".node", "Enter"] : [".edge", "Delete"];
    document.querySelectorAll(shapes)[what].dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  }
  await answered;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - started) / 1000;
}"""


def rows():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for dag in (random_dag(50), network("andes")):
            with tempfile.TemporaryDirectory() as folder:
                yield from timings(page, dag, dag.save(folder, "dsep"))


def timings(page, dag, path):
    chance = random.Random(SEED)
    model = dag.model()
    x = max(dag.nodes, key=lambda node: len(model.descendants(node)))
    y = chance.choice(sorted(model.descendants(x)))
    path.write_text(f"{path.read_text()}{x} [exposure]; {y} [outcome]\n")
    others = [number for number, node in enumerate(dag.nodes) if node not in (x, y)]
    command, started = (
        [sys.executable, "-m", "reasoner", "serve", path, "--no-browser", "--port", "0"],
        time.perf_counter(),
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("#panel h2")
            yield Row(f"from the command to the first answer, {dag.name}", time.perf_counter() - started)
            clicks = [page.evaluate(TIMED, ["click", node]) for node in chance.sample(others, 20)]
            edits = [page.evaluate(TIMED, ["type", f"{chance.choice(dag.nodes)} -> new{n}\n"]) for n in range(20)]
            deletions = [page.evaluate(TIMED, ["delete", chance.randrange(len(dag.edges))]) for _ in range(20)]
        finally:
            server.kill()
    for work, times in (("a click", clicks), ("a typed edit", edits), ("an edit on the canvas", deletions)):
        yield Row(f"{work}, {dag.name}: the median of 20", median(times))
        yield Row("the slowest", max(times))
