"""Writing that is never left half done."""

import os

import pytest

from host_tools import files


def test_an_interrupted_write_leaves_the_old_pack_and_no_litter(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "old.pack").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        files.replace_file(tmp_path / "old.pack", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
