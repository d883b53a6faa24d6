"""The files that a class handed in, loose or in the zip that a learning platform saves."""

import io
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tournaments.errors import Refused
from tournaments.roster.table import MAX_PLAYERS, quoted

#: Platforms add a receipt or a comment beside each bot.
MAX_FILES = 4 * MAX_PLAYERS
MAX_BYTES = 64 << 20
MAX_PATH = 400

_UTF8_NAMES = 0x800


@dataclass(frozen=True)
class Submission:
    path: str
    content: bytes = field(repr=False)

    @property
    def is_bot(self) -> bool:
        return _is_bot(self.path)


def too_many() -> Refused:
    return Refused("too_many_files", f"Upload at most {MAX_FILES:,} files at once.")


def too_large() -> Refused:
    return Refused("upload_too_large", f"Upload at most {MAX_BYTES >> 20} MB at once, unpacked.")


def unpack(files: Iterable[Submission]) -> list[Submission]:
    """Each file, or each that a zip holds. What can't be a bot keeps only its path."""
    found: list[Submission] = []
    for file in files:
        if file.path.lower().endswith(".zip"):
            found += _members(file, MAX_BYTES - sum(len(one.content) for one in found))
        else:
            found.append(file)
        if len(found) > MAX_FILES:
            raise too_many()
    return [
        Submission(one.path[-MAX_PATH:], one.content) for one in found if not _is_litter(one.path)
    ]


def _members(file: Submission, room: int) -> Iterator[Submission]:
    try:
        with ZipFile(io.BytesIO(file.content)) as archive:
            members = [(_path(info), info) for info in archive.infolist() if not info.is_dir()]
            _check_size([info for path, info in members if _is_bot(path)], room)
            for path, info in members:
                yield Submission(path, _read(archive, info) if _is_bot(path) else b"")
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise Refused(
            "bad_zip",
            f"{quoted(file.path)} is damaged, has a password or is packed in an unusual way. "
            "Unpack it and choose the files.",
        ) from error


def _check_size(members: list[ZipInfo], room: int) -> None:
    if len(members) > MAX_FILES:
        raise too_many()
    if sum(info.file_size for info in members) > room:
        raise too_large()


def _read(archive: ZipFile, info: ZipInfo) -> bytes:
    """Never unpacks more than the size that was declared, which bzip2 and LZMA can't promise."""
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile(f"Compression method {info.compress_type}")
    with archive.open(info) as member:
        return member.read(info.file_size)


def _path(info: ZipInfo) -> str:
    path = info.filename.replace("\\", "/")
    if info.flag_bits & _UTF8_NAMES:
        return path
    try:
        # macOS writes UTF-8 without saying so.
        return path.encode("cp437").decode()
    except UnicodeError:
        return path


def _is_bot(path: str) -> bool:
    return path.lower().endswith((".py", ".wasm"))


def _is_litter(path: str) -> bool:
    file = PurePosixPath(path)
    return file.name.startswith(("._", ".DS_Store")) or bool(
        {"__MACOSX", "__pycache__", ".ipynb_checkpoints"} & set(file.parts)
    )
