"""The user's compiled runtimes and bots. Files appear whole, and are checked before use."""

import os
import platform
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_cache_path
from wasmtime import Engine, Module, WasmtimeError
from wasmtime.component import Component

from engine.sandbox import build, compiler
from engine.sandbox.errors import SandboxError

WASMTIME_VERSION = version("wasmtime")

Native = TypeVar("Native", Component, Module)


def cache_folder() -> Path:
    chosen = os.environ.get("SPIT_CACHE_DIR")
    root = Path(chosen).expanduser() if chosen else user_cache_path("spit-arena")
    return root.absolute() / "runtimes"


def is_digest(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", text) is not None


class Cache:
    """Anyone may read at any time. Write only inside `locked`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def locked(self, on_wait: Callable[[], object]) -> Iterator[None]:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(self._folder / "lock")
            try:
                held = lock.acquire(blocking=False)
            except Timeout:
                on_wait()
                held = lock.acquire()
        except OSError as error:
            raise SandboxError(
                f"Can't keep the runtime in {self._folder}: {error.strerror}. "
                "Set SPIT_CACHE_DIR to a folder that you can write to."
            ) from error
        with held:
            yield

    def built_from(self, recipe: str) -> str | None:
        """The hash of the intact runtime that was built here from `recipe`."""
        digest = self._read(f"{recipe}.recipe").decode(errors="replace")
        return digest if is_digest(digest) and self.wasm(digest) else None

    def add_build(self, recipe: str, wasm: bytes) -> str:
        digest = self.add_wasm(wasm)
        self._write(f"{recipe}.recipe", digest.encode())
        return digest

    def wasm(self, digest: str) -> bytes | None:
        wasm = self._read(f"{digest}.wasm")
        return wasm if sha256(wasm).hexdigest() == digest else None

    def add_wasm(self, wasm: bytes) -> str:
        digest = sha256(wasm).hexdigest()
        self._write(f"{digest}.wasm", wasm)
        return digest

    def native(self, kind: type[Native], engine: Engine, digest: str) -> Native | None:
        name = _native_name(digest)
        # Wasmtime runs this file unchecked, so damage would crash the process.
        if self._read(f"{name}.crc") == _checksum(self._read(name)):
            with suppress(WasmtimeError):  # It was compiled for another processor.
                return kind.deserialize_file(engine, str(self._folder / name))
        return None

    def compile(self, digest: str, seconds: int | None = None) -> None:
        """Compile a runtime or, given its time limit, a bot's module."""
        wasm, name = self._folder / f"{digest}.wasm", _native_name(digest)
        with self._replacing(name) as partial:
            if seconds is None:
                build.compile_wasm(wasm, partial)
            else:
                build.compile_module(wasm, partial, seconds)
        self._write(f"{name}.crc", _checksum(self._read(name)))

    def _read(self, name: str) -> bytes:
        try:
            return (self._folder / name).read_bytes()
        except OSError:
            return b""

    def _write(self, name: str, content: bytes) -> None:
        with self._replacing(name) as partial:
            partial.write_bytes(content)

    @contextmanager
    def _replacing(self, name: str) -> Iterator[Path]:
        # The process id keeps a killed process's orphaned compiler out of our file.
        partial = self._folder / f"{name}.{os.getpid()}.partial"
        try:
            yield partial
            partial.replace(self._folder / name)
        finally:
            partial.unlink(missing_ok=True)


def _native_name(digest: str) -> str:
    settings = _checksum(Path(compiler.__file__).read_bytes()).decode()
    return f"{digest}-{WASMTIME_VERSION}-{platform.machine()}-{settings}.cwasm"


def _checksum(content: bytes) -> bytes:
    return b"%08x" % zlib.crc32(content)
