"""Drives a real JupyterLab in Chromium. The tests, the benchmark and the README's pictures all use it."""

import ast
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds; a cold start on a busy machine is slow
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def driver():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright


def launch_chromium(playwright, executable, **options):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(executable_path=executable, args=quiet, **options)


def launch_firefox(playwright, executable, **options):
    """A stock Firefox, through WebDriver BiDi. The preferences stand in for a context's media features."""
    preferences = {"ui.prefersReducedMotion": 1, "ui.systemUsesDarkTheme": 1}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=executable, firefox_user_prefs=preferences, **options
    )


@contextmanager
def browser(executable):
    with driver() as playwright:
        yield launch_chromium(playwright, executable)


@contextmanager
def serving(folder: Path, *command, python=sys.executable):
    """Run `python -m command` on a free loopback port, with settings of its own, and give its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    homes = (
        "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR IPYTHONDIR XDG_CONFIG_HOME XDG_STATE_HOME"
    )
    environment = os.environ | {name: str(folder / f".{name.lower()}") for name in homes.split()}
    for plugin, settings in SETTINGS.items():
        path = folder / ".jupyter_config_dir/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    log = folder / f"{port}.log"
    with log.open("w") as output:
        arguments = [python, "-m", *command, f"--port={port}"]
        process = subprocess.Popen(arguments, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def write_notebook(path: Path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def watch(page, origin):
    """A list that gathers the page's errors, and its requests to anywhere but `origin`."""
    faults = []
    page.on("pageerror", lambda error: faults.append(f"exception: {error}"))
    page.on("console", lambda message: message.type == "error" and faults.append(f"console: {message.text}"))
    inside = (origin, "data:", "blob:")
    page.on(
        "request", lambda request: request.url.startswith(inside) or faults.append(f"request: {request.url}")
    )
    return faults


@contextmanager
def jupyter(chromium, folder: Path, app="jupyterlab", python=sys.executable, **context):
    """A notebook of one cell, open in JupyterLab or, with `app="notebook"`, in Notebook 7."""
    token, name = secrets.token_hex(16), {"jupyterlab": "LabApp", "notebook": "JupyterNotebookApp"}[app]
    write_notebook(folder / "explorer.ipynb", "")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    with (
        serving(folder, app, *options, f"--{name}.expose_app_in_browser=True", python=python) as origin,
        chromium.new_context(**{"viewport": {"width": 1400, "height": 1100}} | context) as tab,
    ):
        route = "lab/tree" if app == "jupyterlab" else "notebooks"
        page = tab.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{origin}/{route}/explorer.ipynb?token={token}")
        yield Notebook(page, origin)


class Notebook:
    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page, origin):
        self.page = page
        self.wait_for_kernel()
        page.evaluate("window.jupyterapp.shell.collapseLeft?.()")
        self.faults = watch(page, origin)

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.run("pass")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([n, a]) => window.jupyterapp.commands.execute(n, a).then(() => {})", [name, arguments]
        )

    def run(self, code, expression="None"):
        """Run code as another cell would, and give the value of an expression, which must be a literal."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {self.PANEL}.sessionContext.session.kernel
                .requestExecute({{code, user_expressions: {{value}}}}).done).content""",
            [code, f"repr(({expression}))"],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        if result["status"] != "ok":
            raise RuntimeError("\n".join(result["traceback"]))
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def value(self, expression):
        # A widget holds its newest traits back until the kernel has answered its last, so go round twice.
        self.run("pass")
        return self.run("", expression)

    def write(self, code):
        self.page.evaluate(f"code => {self.PANEL}.content.widgets[0].model.sharedModel.setSource(code)", code)

    def show(self, code):
        """Put code in the cell, run it, and give the explorers that it shows."""
        self.write(code)
        self.command("notebook:clear-all-cell-outputs")
        self.command("notebook:run-all-cells")
        if (error := self.page.locator("[data-mime-type*='stderr']:has-text('Traceback')")).count():
            raise RuntimeError(error.inner_text())
        explorers = self.page.locator(".tie-explorer")
        explorers.locator("[data-node]").first.wait_for()
        return explorers

    def theme(self, dark):
        self.command("apputils:change-theme", theme=f"JupyterLab {'Dark' if dark else 'Light'}")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", str(not dark).lower())
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def resize(self, width):
        """Size the window so that the cell's output is this wide."""
        for _ in range(2):
            now = self.page.locator(".jp-OutputArea-output").last.bounding_box()["width"]
            size = self.page.viewport_size
            self.page.set_viewport_size(size | {"width": round(size["width"] + width - now)})
            self.page.wait_for_timeout(300)


def spot(explorer, node):
    """A point of the page that is on a node's mark: the middle of an arc's box may be on another arc."""
    expect(explorer.locator("[data-moving]")).to_have_count(0)
    explorer.locator(".tie-frame").scroll_into_view_if_needed()
    return explorer.locator(f'[data-node="{node}"]').evaluate(
        """mark => {
            const box = mark.getBoundingClientRect(), hits = [];
            for (let i = 1; i < 24; i++) for (let j = 1; j < 24; j++) {
                const point = [box.left + (box.width * i) / 24, box.top + (box.height * j) / 24];
                if (mark.contains(mark.getRootNode().elementFromPoint(...point))) hits.push(point);
            }
            const inset = ([x, y]) => hits.filter(([a, b]) => Math.hypot(a - x, b - y) < 25).length;
            return hits.sort((a, b) => inset(b) - inset(a))[0];
        }"""
    )


def click(explorer, node):
    explorer.page.mouse.click(*spot(explorer, node))


def button(explorer, name):
    return explorer.get_by_role("button", name=name, exact=True)


def lit(explorer):
    """Why each lit node is lit, by node id."""
    pairs = explorer.locator("[data-node][data-lit]").evaluate_all(
        "marks => marks.map(({dataset}) => [+dataset.node, dataset.lit])"
    )
    return dict(pairs)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def download(explorer, item):
    """The path of the file that an item of the Export menu gives."""
    explorer.get_by_text("Export", exact=True).click()
    with explorer.page.expect_download() as started:
        button(explorer, item).click()
    return started.value.path()
