"""Make explorer.gif and explorer.png from the demo corpus, in a real JupyterLab.

python docs/images/make.py

It needs Chromium on PATH, and in the development environment `uv pip install --group pictures`.
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1]))
from tests.ui import lab  # noqa: E402

CELL = """
from tie_widget import Taxonomy, datasets
demo = datasets.docstrings()
tax = Taxonomy(reference=demo.reference).fit(demo.base, id="id")
tax.add(demo.batches[0])
tax.explore(queue=demo.batches)
"""
FRAME_MS = 70
# A screenshot takes longer than a frame, so the page's time stands still and is moved on by hand.
CLOCK = "const start = performance.now(); window.passed = 0; performance.now = () => start + window.passed; 0"


class Film:
    def __init__(self, explorer):
        self.explorer, self.frames, self.durations = explorer, [], []

    def frame(self, milliseconds):
        self.frames.append(Image.open(io.BytesIO(self.explorer.screenshot())).convert("RGB"))
        self.durations.append(milliseconds)

    def motion(self):
        while self.explorer.locator("[data-moving]").count():
            self.explorer.page.evaluate(f"window.passed += {FRAME_MS}")
            self.frame(FRAME_MS)

    def hold(self, milliseconds):
        self.explorer.page.mouse.move(0, 0)
        self.explorer.page.wait_for_timeout(1000)
        self.frame(milliseconds)

    def save(self, path):
        """One palette for all the frames, so that only what changes is stored."""
        width, height = self.frames[0].size
        sheet = Image.new("RGB", (width, height * len(self.frames)))
        for at, frame in enumerate(self.frames):
            sheet.paste(frame, (0, at * height))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def record(notebook):
    explorer = notebook.show(CELL)
    measured = explorer.locator(".tie-point.tie-regenerating")
    expect(measured).to_have_count(1)
    notebook.page.evaluate(CLOCK)
    film, colour = Film(explorer), explorer.get_by_label("Colour")
    colour.select_option("branch")
    film.hold(1600)

    colour.select_option("changes")
    lab.button(explorer, "Next batch").click()
    expect(measured).to_have_count(2)
    film.motion()
    film.hold(3200)
    film.frames[-1].save(HERE / "explorer.png", optimize=True)

    explorer.locator(".tie-entry").first.click()
    expect(explorer.locator(".tie-figure")).to_be_visible()
    film.hold(1800)

    news = int(explorer.locator("[aria-selected]").get_attribute("data-node"))
    notebook.page.mouse.click(*lab.spot(explorer, news))  # a second click zooms
    film.motion()
    film.hold(3000)
    film.save(HERE / "explorer.gif")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.browser(shutil.which("chromium")) as chromium,
        lab.jupyter(chromium, Path(folder)) as notebook,
    ):
        record(notebook)
