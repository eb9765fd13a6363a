"""What the tests and the doctests share. It lies at the top so that it reaches both."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

DATA = Path(os.environ.get("TIE_DATA", Path(__file__).parent.parent / "shared" / "data"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if item.name.endswith("OnnxEncoder.encode"):  # an example cannot carry a marker itself
        item.add_marker("model")


@pytest.fixture(autouse=True)
def _examples_write_to_a_temporary_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture(scope="session")
def data():
    """Gives the path of a file of evaluation data, which is not ours to ship, or skips the test."""

    def path(name):
        if not (DATA / name).exists():
            pytest.skip(f"{name} is not in {DATA}; set TIE_DATA to the folder of evaluation data")
        return DATA / name

    return path


def _found(path, advice):
    """A missing program skips a test on someone's own machine, and fails it under CI."""
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return path


def _browser(setting, *usual_names):
    names = [os.environ[setting]] if setting in os.environ else usual_names
    path = next(filter(None, map(shutil.which, names)), None)
    return _found(path, f"no {usual_names[0]}: put it on PATH, or name it in {setting}")


@pytest.fixture(scope="session")
def chromium():
    return _browser("TIE_CHROMIUM", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def firefox():
    return _browser("TIE_FIREFOX", "firefox-esr", "firefox")


@pytest.fixture(scope="session")
def npm():
    return _found(shutil.which("npm"), "no Node.js: put node and npm on PATH")
