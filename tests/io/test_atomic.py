import os
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tie_widget import Taxonomy
from tie_widget.io.atomic import replacing

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path, failure):
    path = tmp_path / "work.tie"
    path.write_bytes(b"old")
    with pytest.raises(failure), replacing(path) as file:
        file.write(b"half")
        raise failure
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions and links")
def test_a_private_file_behind_a_link_stays_both(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert real.read_bytes() == b"new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "why"), [("absent/work.tie", "there is no folder"), (".", "it is a folder")]
)
def test_an_impossible_path_is_named(tmp_path, name, why):
    with pytest.raises(OSError, match=why), replacing(tmp_path / name):
        pass


def started(code, *arguments):
    """A Python process that has run `code` as far as its first line of output."""
    command = [sys.executable, "-u", "-c", code, *map(str, arguments)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT)
    assert process.stdout.readline()
    return process


def count_up(path):
    with replacing(path) as file:
        count = int(path.read_text()) if path.exists() else 0
        time.sleep(0.002)
        file.write(b"%d" % (count + 1))


def test_threads_take_turns(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_up, [tmp_path / "count"] * 40))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("count", "40")]


SAVER = """
import sys, time, os
from tie_widget import Taxonomy

tax = Taxonomy().fit([sys.argv[2], "late trains"])
os.fsync = lambda _: time.sleep(0.5)  # a slow disk
print("ready")
sys.stdin.read()
try:
    tax.save(sys.argv[1])
    print(sys.argv[2])
except FileExistsError:
    print("refused")
"""


def test_of_two_processes_that_save_at_once_one_is_refused(tmp_path):
    path = tmp_path / "work.tie"
    savers = [started(SAVER, path, text) for text in ("apples", "pears")]
    for saver in savers:
        saver.stdin.close()
    saved, refused = sorted(saver.stdout.read().strip() for saver in savers)
    assert [saver.wait() for saver in savers] == [0, 0]
    assert refused == "refused"
    assert Taxonomy.load(path).documents["text"].iloc[0] == saved
    assert list(tmp_path.iterdir()) == [path]


WRITER = """
import sys
from tie_widget.io import atomic

if sys.argv[2] == "named":
    atomic._open_unnamed = lambda folder: None
with atomic.replacing(sys.argv[1]) as file:
    file.write(b"private" * 10_000)
    print("writing")
    sys.stdin.read()
"""


def kill_a_writer(path, draft):
    with started(WRITER, path, draft) as writer:
        writer.kill()
        writer.wait()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has unnamed files")
def test_a_killed_writer_leaves_nothing(tmp_path):
    kill_a_writer(tmp_path / "work.tie", "unnamed")
    assert list(tmp_path.iterdir()) == []


def test_elsewhere_the_next_write_clears_a_killed_writers_draft(tmp_path):
    path = tmp_path / "count"
    kill_a_writer(path, "named")
    assert len(list(tmp_path.glob(".*.part"))) == 1
    count_up(path)
    assert list(tmp_path.iterdir()) == [path]
