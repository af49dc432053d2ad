import pytest

from reasoner.system import build_cache
from reasoner.system.build_cache import built_once


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(build_cache, "FOLDER", tmp_path)
    return tmp_path


def test_it_is_built_again_only_for_other_inputs_or_other_code(monkeypatch):
    assert [built_once(inputs, lambda value=value: value) for value, inputs in enumerate("aab")] == [0, 0, 2]
    monkeypatch.setattr(build_cache, "_code_version", lambda: "another")
    assert built_once("a", lambda: 3) == 3


@pytest.mark.parametrize("kept", [0, 5, -3])
def test_a_file_that_is_cut_short_is_built_again(kept, folder):
    built_once("a", lambda: "first")
    (path,) = folder.iterdir()
    path.write_bytes(path.read_bytes()[:kept])
    assert built_once("a", lambda: "second") == "second"


def test_without_a_folder_to_write_in_it_is_built_each_time(folder, monkeypatch):
    monkeypatch.setattr(build_cache, "FOLDER", folder / "missing")
    assert [built_once("a", lambda value=value: value) for value in (1, 2)] == [1, 2]
