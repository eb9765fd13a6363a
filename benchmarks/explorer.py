"""Time the explorer in a real JupyterLab, and weigh its state and its bundle.

python benchmarks/explorer.py [corpus] [--policy tie]

The corpus arrives as a base of a fifth and eight equal batches. It needs Playwright, and Chromium on PATH.
Each time runs from the action to the end of the first frame that shows its result. It is the median over
several explorers, and the first time that its explorer does that, so nothing is remembered from before.
"""

import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import arguments, load
from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.ui import lab

RUNS = 7
MENU_MS = 300  # from opening a menu to choosing, for a quick hand
WEIGHTS = {
    "state, with the bundle": "len(json.dumps(explorer.get_state(), separators=(',', ':')))",
    "bundle": "len((explorer._esm + explorer._css).encode())",
}
SETUP = """
import json, time, numpy as np, pandas as pd
from tie_widget import Taxonomy
docs = pd.read_parquet("docs.parquet")
base, *ends = np.linspace(len(docs) // 5, len(docs), 9).astype(int).tolist()
tax = Taxonomy(policy={policy!r}).fit(docs[:base], text="text")
for start, end in zip([base, *ends], ends):
    tax.add(docs[start:end])
"""
# A message posted from an animation frame is handled just after that frame is painted.
TIMED = """async () => {{
    const $ = selector => document.querySelector(selector);
    const choose = (select, value) => {{ select.value = value; select.dispatchEvent(new Event("change")); }};
    const click = element => element.dispatchEvent(new MouseEvent("click", {{bubbles: true}}));
    const start = performance.now();
    {action};
    await new Promise(resolve => {{
        const observer = new MutationObserver(() => ({done}) && resolve(observer.disconnect()));
        if ({done}) resolve();
        else observer.observe(document.body, {{subtree: true, childList: true, attributes: true}});
    }});
    await new Promise(resolve => requestAnimationFrame(() => {{
        const {{port1, port2}} = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(0);
    }}));
    return performance.now() - start;
}}"""


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    def do(self, action: str, done: str = "true", rest: int = 900) -> float:
        milliseconds = self.page.evaluate(TIMED.format(action=action, done=done))
        self.page.wait_for_timeout(rest)
        return milliseconds

    def time(self, what: str, action: str, done: str = "true") -> None:
        self.times[what].append(self.do(action, done))


def legend(text: str) -> str:
    return f"$('.tie-legend').textContent.includes({text!r})"


def press(label: str) -> str:
    return f"click($('[data-key=\"{label}\"]'))"


def colour(mode: str) -> str:
    return f"choose($('.tie-toolbar select'), {mode!r})"


def search(text: str) -> str:
    return (
        f"$('.tie-search input').value = {text!r}; $('.tie-search input').dispatchEvent(new Event('input'))"
    )


def use(watch: Stopwatch, topic: int, word: str) -> None:
    """One visit to a new explorer."""
    arc, home, clear = (
        f"click($('[data-node=\"{topic}\"]'))",
        "click($('.tie-crumb'))",
        "click($('.tie-frame'))",
    )
    watch.time("a main topic's figures and documents", arc, "$('.tie-figure') && !$('[data-stale]')")
    watch.time("zoom in", arc)
    watch.time("zoom out", home)
    watch.page.emulate_media(reduced_motion="reduce")
    watch.time("zoom in without motion, labels and all", arc)
    watch.do(f"{home}; {clear}")
    watch.page.emulate_media(reduced_motion="no-preference")
    watch.time("recolour by cohesion", colour("cohesion"))
    watch.time("recolour by a column, without the menu", colour("column:copy"), legend("commonest copy"))
    watch.do(colour("changes"))
    watch.do("$('.tie-toolbar select').focus()", rest=MENU_MS)
    watch.time("recolour by a column", colour("column:topic"), legend("commonest topic"))
    watch.do(f"{colour('changes')}; $('.tie-toolbar select').blur()")
    watch.time("search, with its 180 ms wait for typing", search(word), legend("found"))
    watch.do(search(""), f"!{legend('found')}")
    watch.do(press("Next operator"))
    watch.time("next operator", press("Next operator"))
    watch.do(press("Stop stepping"))
    watch.time("the outline, with its curves", press("Outline"), "$('.tie-cell-curve svg')")


def measure(notebook: lab.Notebook) -> dict[str, float]:
    watch = Stopwatch(notebook.page)
    topics = notebook.value("tax.nodes.query('depth == 1')['size'].nlargest(3).index.tolist()")
    words = notebook.value("[labels[0] for labels in tax.nodes['labels'][1:] if labels]")
    run = "window.jupyterapp.commands.execute('notebook:{}')".format
    notebook.write("explorer = tax.explore(); explorer")
    watch.time("first paint of a kernel's first widget", run("run-all-cells"), "$('.tie-arc[d]')")
    for turn in range(RUNS):
        watch.do(run("clear-all-cell-outputs"))
        watch.time("first paint, from running the cell", run("run-all-cells"), "$('.tie-arc[d]')")
        use(watch, topics[turn % len(topics)], words[turn % len(words)])
    return {what: statistics.median(times) for what, times in watch.times.items()}


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--policy", default="tie+")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, lab.browser(shutil.which("chromium")) as chromium:
        docs = load(args)
        classes = docs.get("topic", "none")
        docs[["text"]].assign(topic=classes, copy=classes).to_parquet(Path(folder, "docs.parquet"))
        with lab.jupyter(chromium, Path(folder)) as notebook:
            notebook.run(SETUP.format(policy=args.policy))
            print("{:,} documents in {:,} nodes".format(*notebook.value("len(tax.labels_), len(tax.nodes)")))
            for action, milliseconds in measure(notebook).items():
                print(f"{action:45}{milliseconds:6.0f} ms")
            for what, size in WEIGHTS.items():
                print(f"{what:45}{notebook.value(size) / 1000:6.0f} KB")
