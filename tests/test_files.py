import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tutor import files
from tutor.errors import TutorError
from tutor.files import clean_text, decode, read_bytes, write_files

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and devices")


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.is_dir() or p.read_bytes() for p in folder.rglob("*")
    }


def test_reading_is_bounded(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(b"12345")
    assert read_bytes(path, 5) == b"12345"
    for source, message in [
        (path, "larger than 4 bytes"),
        (tmp_path, "is a folder"),
        (tmp_path / "b.csv", "no file"),
        (tmp_path / "a\0", "Cannot read"),
    ]:
        with pytest.raises(TutorError, match=message):
            read_bytes(source, 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_decoding(encoding):
    text = "Größe – “5 €”\r\n"
    assert decode(b"") == ""
    assert decode(text.encode(encoding)) == text


def test_clean_text():
    assert clean_text("e\u0301\x1b[31m!\x07\u202e\ud800\r\nb\tc") == "é!\nb c"


def test_files_are_written_with_their_folders(tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    write_files({tmp_path / "a" / "b" / "key": b"1", tmp_path / "old": b"2"})
    assert contents(tmp_path) == {"a": True, "a/b": True, "a/b/key": b"1", "old": b"2"}


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), TutorError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failure_leaves_everything_as_it_was(tmp_path, monkeypatch, fault, raised):
    stage = files._stage

    def failing(part, target, data):
        stage(part, target, data[:1])
        if target.name == "second":
            raise fault

    monkeypatch.setattr(files, "_stage", failing)
    (tmp_path / "first").write_bytes(b"old")
    with pytest.raises(raised):
        write_files({tmp_path / "first": b"new", tmp_path / "out" / "second": b"new"})
    assert contents(tmp_path) == {"first": b"old"}


@posix
@pytest.mark.parametrize("name", ["data.csv", "new/../data.csv", "soft", "hard"])
def test_an_input_is_never_replaced(tmp_path, name):
    source = tmp_path / "data.csv"
    source.write_bytes(b"data")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    before = contents(tmp_path)
    with pytest.raises(TutorError, match="would replace the input"):
        write_files({tmp_path / "other": b"1", tmp_path / name: b"2"}, [source])
    assert contents(tmp_path) == before


def test_something_in_the_way(tmp_path):
    (tmp_path / "file").write_bytes(b"1")
    with pytest.raises(TutorError, match="it is a folder"):
        write_files({tmp_path: b"2"})
    with pytest.raises(TutorError, match="a file has that name"):
        write_files({tmp_path / "file" / "key": b"2"})
    assert contents(tmp_path) == {"file": b"1"}


@posix
def test_permissions_and_links_are_kept(tmp_path):
    usual, private, link, new = (tmp_path / name for name in ("usual", "private", "link", "new"))
    usual.touch()
    private.touch(0o600)
    link.symlink_to(private)
    write_files({new: b"1", link: b"2"})
    assert new.stat().st_mode == usual.stat().st_mode
    assert link.is_symlink() and private.read_bytes() == b"2"
    assert private.stat().st_mode & 0o777 == 0o600


@posix
def test_devices_are_written_in_place(tmp_path):
    write_files({Path(os.devnull): b"1"})
    assert Path(os.devnull).is_char_device()
    log = tmp_path / "log"
    log.write_bytes(b"old ")
    script = "from tutor.files import *; write_files({Path('/dev/stdout'): b'new'})"
    with log.open("ab") as stream:
        subprocess.run([sys.executable, "-c", script], stdout=stream, check=True)
    assert log.read_bytes() == b"old new"
