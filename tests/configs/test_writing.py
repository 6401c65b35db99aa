"""Files are written whole by several threads at once, and under Windows' rules for open files."""

import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import torch

from hegemon.agents.runs.checkpoints import read_tensors, write_tensors
from hegemon.configs import files
from hegemon.configs.files import read_bytes, remove_drafts, write_whole


@pytest.fixture
def path(tmp_path):
    (path := tmp_path.resolve() / "file").write_text("earlier")
    return path


@pytest.fixture
def refused(monkeypatch):
    """As on Windows, a file that is open or mapped cannot be renamed, replaced or deleted. Set once that happens."""
    refusal, process = threading.Event(), psutil.Process()

    def unless_in_use(action):
        def guarded(*paths):
            if {each.path for each in [*process.open_files(), *process.memory_maps()]} & set(map(str, paths)):
                refusal.set()
                raise PermissionError(errno.EACCES, "Access is denied")
            action(*paths)

        return guarded

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, unless_in_use(getattr(os, name)))
    monkeypatch.setattr(files, "PATIENCE", 60)
    return refusal


def test_two_threads_write_one_path(path, monkeypatch):
    both_have_written = threading.Barrier(2)
    monkeypatch.setattr(os, "fsync", lambda _: both_have_written.wait(60))
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(write_whole, [path, path], ["a" * 9, "b"]))
    assert path.read_text() in ("a" * 9, "b") and list(path.parent.iterdir()) == [path]


def test_a_writer_waits_for_a_reader(path, refused):
    with ThreadPoolExecutor(1) as thread:
        with path.open() as reader:
            writing = thread.submit(write_whole, path, "later")
            assert refused.wait(60) and reader.read() == "earlier"
        writing.result()
    assert path.read_text() == "later"


def test_a_file_that_stays_open_is_named_and_kept(path, refused, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE", 0.05)
    with path.open(), pytest.raises(PermissionError, match=r"another program has it open.*file"):
        write_whole(path, "later")
    assert path.read_text() == "earlier" and list(path.parent.iterdir()) == [path]


def test_a_reader_waits_for_a_file_that_is_being_replaced(path, refused, monkeypatch):
    def refuse_once(*_):
        monkeypatch.setattr(Path, "open", opened)
        raise PermissionError(errno.EACCES, "Permission denied")

    opened = Path.open
    monkeypatch.setattr(Path, "open", refuse_once)
    assert read_bytes(path, 100) == b"earlier"


def test_an_open_draft_is_left_for_next_time(path, refused):
    with (draft := path.with_name(".file.1-2.part")).open("w"):
        remove_drafts(path.parent)
    assert refused.is_set()
    remove_drafts(path.parent)
    assert not draft.exists()


def test_loaded_weights_do_not_hold_their_file(path, refused):
    write_tensors(path, {"weight": torch.ones(4)})
    loaded = read_tensors(path)
    write_tensors(path, {"weight": torch.zeros(4)})
    assert not refused.is_set() and loaded["weight"].sum() == 4
