"""A new format is one file in `readers/formats`, and nothing else."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tie_widget.readers.reading import read

ROOT = Path(__file__).parents[2]
USE = """
from tie_widget.readers.reading import read
from tie_widget.view.upload import Upload

Upload("film.srt", 1).discard()
print(read("films/one.srt").texts.to_pylist(), read("films").metadata["file"].tolist())
read("films/poster.xyz")
"""


def run_with(module, code, folder):
    """Run `code` on a copy of the package that has one more format."""
    shutil.copytree(ROOT / "tie_widget", folder / "tie_widget")
    (folder / "tie_widget/readers/formats/subtitles.py").write_text(module)
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)


def test_the_reader_in_the_guide_works_for_files_folders_uploads_and_messages(tmp_path):
    guide = (ROOT / "docs/contributing.md").read_text("utf-8")
    module = re.search(r"(?s)## Add a reader.*?```python\n(.*?)```", guide)[1]
    (tmp_path / "films").mkdir()
    (tmp_path / "films/one.srt").write_text("1\n00:01 --> 00:02\nLate\nagain\n\n2\n00:03 --> 00:04\nSorry\n")
    (tmp_path / "films/poster.xyz").touch()
    result = run_with(module, USE, tmp_path)
    assert result.stdout.strip() == "['Late again', 'Sorry'] ['one.srt', 'one.srt']"
    assert re.search(r"ends in none of .*\.srt", result.stderr)


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ('SUFFIXES = ".srt"\nread_document = str', "subtitles.py needs a tuple of SUFFIXES"),
        ('SUFFIXES = (".csv",)\nread_document = str', "delimited.py and subtitles.py read .csv"),
    ],
)
def test_a_mistake_in_a_new_format_is_named(tmp_path, module, cause):
    assert cause in run_with(module, "import tie_widget.readers.files", tmp_path).stderr


def test_a_file_inside_an_archive_is_not_taken_for_its_namesake_on_the_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("text\nlast month")
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.csv", "text\nthis month")
        with archive.open("a.csv") as file, pytest.raises(ValueError, match="inside an archive"):
            read(file)
