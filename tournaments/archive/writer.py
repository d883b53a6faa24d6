"""Writes a zip as a stream, in the same memory however many files it has."""

import pickle
from collections.abc import Iterable, Iterator
from io import RawIOBase
from stat import S_IFREG
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_CHUNK_BYTES = 1 << 16


class Member(NamedTuple):
    name: str
    chunks: Iterable[bytes]
    #: Whether it could pass 2 GiB, which a zip has to know beforehand.
    unbounded: bool = False


class _Pipe(RawIOBase):
    def __init__(self) -> None:
        self.file: IO[bytes] = TemporaryFile()  # noqa: SIM115

    def write(self, data: Any) -> int:
        return self.file.write(data)

    def drain(self, at_least: int = 0) -> Iterator[bytes]:
        if self.file.tell() >= at_least:
            self.file.seek(0)
            yield from iter(lambda: self.file.read(_CHUNK_BYTES), b"")
            self.file.seek(0)
            self.file.truncate()


class _Directory:
    """Stands in for `ZipFile.filelist`, which would keep half a kilobyte for every game."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._count = 0

    def append(self, info: ZipInfo) -> None:
        pickle.dump(info, self._file)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[ZipInfo]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


def stream_zip(members: Iterable[Member]) -> Iterator[bytes]:
    """The same members always give the same bytes."""
    pipe = _Pipe()
    with pipe.file, TemporaryFile() as directory:
        with ZipFile(pipe, "w") as archive:
            archive.filelist = _Directory(directory)  # type: ignore[assignment]
            for member in members:
                yield from _add(archive, member, pipe)
        yield from pipe.drain()


def _add(archive: ZipFile, member: Member, pipe: _Pipe) -> Iterator[bytes]:
    info = ZipInfo(member.name)
    info.compress_type, info.external_attr = ZIP_DEFLATED, (S_IFREG | 0o644) << 16
    with archive.open(info, "w", force_zip64=member.unbounded) as file:
        for chunk in member.chunks:
            file.write(chunk)
            yield from pipe.drain(_CHUNK_BYTES)
    archive.NameToInfo.clear()
