"""Writing files so that a failure, Cancel or a crash leaves any earlier ones whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from core.support.errors import InputError

_staged: ContextVar[list[tuple[Path, Path]]] = ContextVar("staged")
"""Each temporary file of the open set, with the file that it is to replace."""


def check_destination(path: Path, *sources: Path | None) -> None:
    """Refuses, before any work is done, a path that cannot or must not be written."""
    try:
        if path.is_dir():
            raise InputError("“{path}” is a folder. Give a file name.", path=str(path))
        if not path.resolve().parent.is_dir():
            raise InputError("The folder “{path}” does not exist.", path=str(path.resolve().parent))
        if path.exists() and any(each and each.exists() and path.samefile(each) for each in sources):
            raise InputError(
                "“{name}” is the source file, which is never overwritten. Choose another name.",
                name=path.name,
            )
        if path.exists() and not path.is_file():
            raise InputError("“{path}” is not an ordinary file. Choose another name.", path=str(path))
        if not os.access(path.resolve().parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise PermissionError
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise _refusal(path, error) from error


def flush(path: Path) -> None:
    """Some drives report a full disk only when the bytes really go out."""
    with path.open("rb+") as written:
        os.fsync(written.fileno())


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """The files that `replacing` writes in this block take their places together, when it succeeds."""
    if _staged.get(None) is not None:
        yield
        return
    staged: list[tuple[Path, Path]] = []
    try:
        with _staged.set(staged):
            yield
        _commit(staged)
    finally:
        for temporary, _ in staged:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def replacing(path: Path, *sources: Path | None) -> Iterator[Path]:
    """Gives a temporary path, with the same ending, that takes the place of `path` if the block succeeds."""
    check_destination(path, *sources)
    target = path.resolve()  # A link keeps pointing at the new file.
    temporary = _beside(target, "partial")
    with all_or_nothing():
        _staged.get().append((temporary, target))
        try:
            temporary.touch(exist_ok=False)
            with suppress(OSError):  # There may be no earlier file, and some drives have no permissions.
                shutil.copymode(target, temporary)
            yield temporary
            flush(temporary)
        except OSError as error:
            raise _refusal(path, error) from error


def _beside(target: Path, role: str) -> Path:
    return target.with_name(f".{role}-{secrets.token_hex(6)}{target.suffix[:16]}")


def _commit(staged: list[tuple[Path, Path]]) -> None:
    """Earlier files step aside first, since that is where a locked one shows, and return on any failure."""
    earlier = {target: _beside(target, "earlier") for _, target in staged if target.exists()}
    try:
        if len(staged) > 1:  # One file is replaced in a single step.
            for target, aside in earlier.items():
                target.replace(aside)
        for temporary, target in staged:
            temporary.replace(target)
    except BaseException as error:
        for temporary, each in staged:
            with suppress(OSError):
                if each in earlier:
                    earlier[each].replace(each)
                elif not temporary.exists():
                    each.unlink()
        if isinstance(error, OSError):
            raise _refusal(target, error) from error
        raise
    for aside in earlier.values():
        with suppress(OSError):
            aside.unlink()


def _refusal(path: Path, error: Exception) -> InputError:
    code = getattr(error, "errno", None)
    if code in (errno.ENOSPC, errno.EDQUOT):
        return InputError("“{name}” was not written, because the disk is full.", name=path.name)
    if isinstance(error, PermissionError) or code == errno.EROFS:
        return InputError(
            "“{name}” was not written: the file or its folder is read-only, or another program has it open.",
            name=path.name,
        )
    reason = getattr(error, "strerror", None) or str(error)
    return InputError("“{name}” was not written: {reason}.", name=path.name, reason=reason)
