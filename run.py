"""Set the project up in .venv, and then:

    python run.py lab      open JupyterLab on the tour notebook
    python run.py test     run the tests
    python run.py setup    stop there, with the linters installed too

Further arguments go to JupyterLab or to pytest. It needs only Python 3.11 or later.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EVERY_EXTRA = "lab,files,semantic,chat,dask"


def lab(arguments: list[str]) -> list[str]:
    install("lab,files")
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # our kernel, rather than one of the user's with its name
    # It serves the whole project, since the notebooks link to docs/.
    options = ["--ip=127.0.0.1", "--notebook-dir=.", "--LabApp.default_url=/lab/tree/notebooks/tour.ipynb"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    return ["jupyterlab", *options, *arguments]


def test(arguments: list[str]) -> list[str]:
    install(EVERY_EXTRA, "test", "hosts")
    if npm := shutil.which("npm"):  # without it, the tests that need it say that they were skipped
        once(
            ROOT / "js/package-lock.json", ROOT / "js/node_modules/.installed", [npm, "ci", "--prefix", "js"]
        )
    return ["pytest", *arguments]


def install(extras: str, *groups: str) -> None:
    import tomllib

    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = ROOT / "pyproject.toml"
    known = tomllib.loads(project.read_text(encoding="utf-8"))["dependency-groups"]
    tools = [requirement for group in groups for requirement in known[group]]
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    once(
        project,
        VENV / f"installed-{'-'.join(groups) or extras}",
        [*pip, "--editable", f".[{extras}]", *tools],
    )


def once(source: Path, receipt: Path, command: list[str]) -> None:
    """Run an installer, unless it has already succeeded for this very `source`."""
    if receipt.exists() and receipt.read_bytes() == source.read_bytes():
        return
    print(f"Installing what {source.name} asks for. The first time, this takes a minute or two.", flush=True)
    if subprocess.call(command):
        sys.exit(f"Could not install what {source.name} asks for; the reason is above.")
    shutil.copyfile(source, receipt)


def main(command: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit(f"tie_widget needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    os.chdir(ROOT)
    if command == "setup":
        install(EVERY_EXTRA, "test", "hosts", "lint")
    elif command in ("lab", "test"):
        program = [str(PYTHON), "-m", *(lab if command == "lab" else test)(list(arguments))]
        os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
        if os.name == "nt":  # where exec would hand the console back at once
            sys.exit(subprocess.call(program))
        os.execv(PYTHON, program)  # so that Ctrl-C and other signals reach the program itself
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
