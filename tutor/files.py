"""Bytes in and out: bounded reading, decoding, and writing that is whole or not at all."""

import os
import re
import stat
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tutor.errors import TutorError, quoted

LOCK_SUFFIX = ".lock.json"
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNSAFE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_STREAMS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise TutorError(f"{_shown(path)} is a folder. Name a file in it.")
        with path.open("rb") as file:
            # A pipe has no size, so the reading is bounded as well.
            size = os.fstat(file.fileno()).st_size
            data = file.read(limit + 1) if size <= limit else b""
    except FileNotFoundError:
        raise TutorError(f"There is no file {_shown(path)}. Check its name and folder.") from None
    except TutorError:
        raise
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {_shown(path)}: {_reason(error)}.") from None
    if max(size, len(data)) > limit:
        most = f"{limit / 10**6:g} MB" if limit >= 10**6 else f"{limit:,} bytes"
        raise TutorError(f"{_shown(path)} is larger than {most}, which is the limit. Shorten it.")
    return data


def decode(data: bytes) -> str:
    import logging

    from bs4 import UnicodeDammit

    # It would tell standard error of each byte that it replaces, beside our one message.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def clean_text(text: str) -> str:
    """Users' text with nothing that steers a terminal or breaks a document. Tabs become spaces."""
    text = _LINE_BREAK.sub("\n", _ESCAPE_SEQUENCE.sub("", text)).replace("\t", " ")
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text))


def write_files(
    contents: Mapping[Path, bytes], inputs: Iterable[Path] = (), locks: Collection[Path] = ()
) -> None:
    """Write every file beside its place first, and move them in only when all are whole.

    No lock file is replaced but those in `locks`.
    """
    folders: list[Path] = []
    staged: dict[Path, tuple[Path, Path]] = {}
    path = Path()
    try:
        protected = {_identity(source): source for source in inputs if source.is_file()}
        for path in contents:
            _check(path, protected)
            if path not in locks and os.path.realpath(path).lower().endswith(LOCK_SUFFIX):
                raise TutorError(
                    f"{_shown(path)} is a name for the record of issued numbers. Choose another."
                )
        devices = [path for path in contents if _is_device(path)]
        for path in contents:
            if path not in devices:
                # Through a link, the file that it points to is the one replaced.
                target = Path(os.path.realpath(path))
                _make_folder(target.parent, folders)
                staged[path] = target.with_name(f".tutor-{os.urandom(8).hex()}.part"), target
                _stage(*staged[path], contents[path])
        for path in devices:
            _write_device(path, contents[path])
        for path in staged:
            Path.replace(*staged[path])
        folders.clear()
    except (BrokenPipeError, TutorError):
        raise
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot write {_shown(path)}: {_reason(error)}.") from None
    finally:
        for part, _ in staged.values():
            with suppress(OSError, ValueError):
                part.unlink()
        for folder in reversed(folders):
            with suppress(OSError):
                folder.rmdir()


def _check(path: Path, protected: Mapping[object, Path]) -> None:
    # Resolved first, since `new/../data.csv` does not exist until `new` is made.
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise TutorError(f"Cannot write {_shown(path)}: it is a folder. Name a file.")
    if target.is_file() and _identity(target) in protected:
        raise TutorError(
            f"Writing {_shown(path)} would replace the input "
            f"{_shown(protected[_identity(target)])}. Choose another name."
        )
    if target.is_file() and not _is_device(path):
        # Fails now, before any file is replaced, if this one is read-only or held open by Word.
        target.open("r+b").close()


def _identity(path: Path) -> object:
    """The same for every name of one file: links, and letter case where the disk ignores it."""
    status = path.stat()
    # Some network drives number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else str(path.resolve()).casefold()


def _is_device(path: Path) -> bool:
    named = path.as_posix() in _STREAMS or str(path).lower() == os.devnull
    return named or (path.exists() and not path.is_file())


def _make_folder(folder: Path, made: list[Path]) -> None:
    for level in reversed([folder, *folder.parents]):
        if level.is_file():
            raise TutorError(f"Cannot make the folder {_shown(level)}: a file has that name.")
        if not level.exists():
            made.append(level)
            level.mkdir(exist_ok=True)


def _stage(part: Path, target: Path, data: bytes) -> None:
    with part.open("xb") as file:
        if target.exists():
            with suppress(OSError):  # some drives have no permissions
                part.chmod(stat.S_IMODE(target.stat().st_mode))
        file.write(data)


def _write_device(path: Path, data: bytes) -> None:
    # Opening /dev/stdout afresh would empty a file that the shell is appending to.
    stream = _STREAMS.get(path.as_posix())
    with path.open("wb") if stream is None else os.fdopen(os.dup(stream), "wb") as file:
        file.write(data)


def _shown(path: Path) -> str:
    return quoted(path, 200)


def _reason(error: OSError | ValueError) -> str:
    if isinstance(error, PermissionError):
        return "permission is denied. Close it in other programs, or choose another place"
    reason = getattr(error, "strerror", None) or "that is not a possible file name"
    return reason[0].lower() + reason[1:]
