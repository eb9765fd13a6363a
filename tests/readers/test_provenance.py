import pytest

from tie_widget import batches
from tie_widget.readers.reading import read

FILES = {"a.csv": "text,day\nred apples,1\nlate trains,2", "a.json": '["one", "two"]', "a.md": "one"}


@pytest.mark.parametrize("name", FILES)
def test_a_batch_knows_its_file_however_it_was_given(tmp_path, monkeypatch, name):
    path = tmp_path / name
    path.write_text(FILES[name])
    monkeypatch.chdir(tmp_path)
    with path.open() as file:
        for docs in (name, file, tmp_path, [path], read(name).take([0])):
            assert read(docs).files == (path.resolve(),)
    for docs in (name, tmp_path, read(name)):
        assert read(batches(docs, size=1)[-1]).files == (path.resolve(),)


def test_an_open_file_of_any_name_is_known(tmp_path):
    (tmp_path / "a.log").write_text("one\ntwo")
    with (tmp_path / "a.log").open() as file:
        assert read(file).files == ((tmp_path / "a.log").resolve(),)


def test_documents_in_memory_have_no_files():
    assert read(["one", "two"]).files == ()
