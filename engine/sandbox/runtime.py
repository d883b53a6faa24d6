"""A runtime is CPython and the runner as one WebAssembly component, named by its SHA-256."""

import hashlib
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

from wasmtime import Engine
from wasmtime.component import Component, ExportIndex

from engine.sandbox import build, compiler
from engine.sandbox.cache import Cache, cache_folder, is_digest
from engine.sandbox.errors import SandboxError
from engine.sandbox.host import new_linker

_local: dict[Path, "Runtime"] = {}
_by_hash: dict[tuple[Path, str], "Runtime"] = {}
_engines: dict[None, Engine] = {}
#: A web process that has just started gets many requests for the same runtime at once.
_loading = Lock()


class Runtime:
    def __init__(self, store: Cache, sha256: str, component: Component, recipe: str = "") -> None:
        self._cache = store
        self.sha256 = sha256
        #: What a local build was made from. It is empty for a runtime that came by its hash.
        self.recipe = recipe
        self.component = component
        self.linker = new_linker(shared_engine(), component)
        #: Looking a function up by name in every instance costs as much as a decision.
        self.export: Callable[[str], ExportIndex | None] = cache(component.get_export_index)

    @cached_property
    def wasm(self) -> bytes:
        if wasm := self._cache.wasm(self.sha256):
            return wasm
        raise SandboxError(f"Runtime {self.sha256} has gone from the cache. Start again.")

    @classmethod
    def local(cls, on_progress: Callable[[str], object] | None = None) -> "Runtime":
        """This installation's runtime. If it has to be built, `on_progress` is told each step."""
        folder = cache_folder()
        if folder not in _local:
            runtime = _local[folder] = _load_local(Cache(folder), on_progress or _stay_quiet)
            _by_hash[folder, runtime.sha256] = runtime
        return _local[folder]

    @classmethod
    def by_hash(cls, sha256: str, fetch: Callable[[], bytes]) -> "Runtime":
        """The runtime with this hash. `fetch` is asked for its `.wasm` unless that is cached."""
        if not is_digest(sha256):
            raise SandboxError(f"{sha256!r} is not a runtime's SHA-256.")
        folder = cache_folder()
        if (folder, sha256) not in _by_hash:
            with _loading:
                if (folder, sha256) not in _by_hash:
                    _by_hash[folder, sha256] = _load_by_hash(Cache(folder), sha256, fetch)
        return _by_hash[folder, sha256]


def shared_engine() -> Engine:
    """Code runs only on the engine that loaded it, so threads that race here must get one."""
    return _engines[None] if _engines else _engines.setdefault(None, compiler.new_engine())


def _component(store: Cache, digest: str) -> Component | None:
    return store.native(Component, shared_engine(), digest)


def _stay_quiet(step: str) -> None:
    pass


def _load_local(store: Cache, tell: Callable[[str], object]) -> Runtime:
    recipe = build.recipe()
    if (digest := store.built_from(recipe)) and (component := _component(store, digest)):
        return Runtime(store, digest, component, recipe)
    with store.locked(lambda: tell("Waiting while another process builds the runtime")):
        if not (digest := store.built_from(recipe)):
            tell("Building the Python runtime (step 1 of 2)")
            digest = store.add_build(recipe, build.build_wasm())
        return Runtime(store, digest, _compiled(store, digest, tell), recipe)


def _load_by_hash(store: Cache, digest: str, fetch: Callable[[], bytes]) -> Runtime:
    if store.wasm(digest) and (component := _component(store, digest)):
        return Runtime(store, digest, component)
    with store.locked(lambda: None):
        if not store.wasm(digest):
            wasm = bytes(fetch())
            if (found := hashlib.sha256(wasm).hexdigest()) != digest:
                raise SandboxError(f"Asked for runtime {digest}, but got one with hash {found}.")
            store.add_wasm(wasm)
        return Runtime(store, digest, _compiled(store, digest, _stay_quiet))


def _compiled(store: Cache, digest: str, tell: Callable[[str], object]) -> Component:
    if component := _component(store, digest):
        return component
    tell("Compiling the Python runtime (step 2 of 2)")
    store.compile(digest)
    if component := _component(store, digest):
        return component
    raise SandboxError(f"Runtime {digest} was compiled, but won't load.")
