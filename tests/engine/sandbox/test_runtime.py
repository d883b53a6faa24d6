"""An empty component stands in for the runtime here, since a real build takes half a minute."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Barrier

import pytest
from wasmtime import wat2wasm

from engine.sandbox import Runtime, SandboxError, build, compiler, runtime

WASM = bytes(wat2wasm("(component)"))
DIGEST = sha256(WASM).hexdigest()
BUILDING = "Building the Python runtime (step 1 of 2)"
COMPILING = "Compiling the Python runtime (step 2 of 2)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPIT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(build, "build_wasm", lambda: WASM)
    monkeypatch.setattr(runtime, "_local", {})
    monkeypatch.setattr(runtime, "_by_hash", {})
    return tmp_path / "runtimes"


def steps_of_a_new_process():
    runtime._local.clear()
    steps = []
    assert Runtime.local(steps.append).wasm == WASM
    return steps


def test_the_runtime_is_built_once():
    assert steps_of_a_new_process() == [BUILDING, COMPILING]
    assert steps_of_a_new_process() == []
    assert Runtime.local() is Runtime.local() is Runtime.by_hash(DIGEST, pytest.fail)
    assert (Runtime.local().sha256, Runtime.local().recipe) == (DIGEST, build.recipe())


def test_threads_that_start_together_share_one_engine(monkeypatch):
    all_inside = Barrier(4, timeout=30)

    def new_engine():
        all_inside.wait()
        return object()

    monkeypatch.setattr(runtime, "_engines", {})
    monkeypatch.setattr(compiler, "new_engine", new_engine)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: runtime.shared_engine(), range(4)))) == 1


def test_threads_that_start_together_load_a_runtime_once():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: Runtime.by_hash(DIGEST, lambda: WASM), range(4)))) == 1


def test_changed_sources_are_built_again(monkeypatch):
    steps_of_a_new_process()
    sources = build._sources()
    monkeypatch.setattr(build, "_sources", lambda: sources | {"engine/view.py": b""})
    assert steps_of_a_new_process() == [BUILDING]


@pytest.mark.parametrize(
    ("suffix", "steps"),
    [("wasm", [BUILDING]), ("recipe", [BUILDING]), ("cwasm", [COMPILING]), ("crc", [COMPILING])],
)
def test_a_damaged_cache_heals(folder, suffix, steps):
    steps_of_a_new_process()
    (path,) = folder.glob(f"*.{suffix}")
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.unlink()
    path.write_bytes(content)
    assert steps_of_a_new_process() == steps


@pytest.mark.slow
def test_two_processes_that_start_at_once_share_one_build(tmp_path, monkeypatch):
    def slow_build():
        with (tmp_path / "builds").open("a") as builds:
            builds.write("built\n")
        time.sleep(0.2)
        return WASM

    monkeypatch.setattr(build, "build_wasm", slow_build)
    children = [multiprocessing.get_context("fork").Process(target=Runtime.local) for _ in "ab"]
    for child in children:
        child.start()
    for child in children:
        child.join()
    assert [child.exitcode for child in children] == [0, 0]
    assert (tmp_path / "builds").read_text() == "built\n"


def test_a_runtime_is_fetched_once():
    assert Runtime.by_hash(DIGEST, lambda: WASM).wasm == WASM
    runtime._by_hash.clear()
    assert Runtime.by_hash(DIGEST, pytest.fail).sha256 == DIGEST


def test_a_fetched_runtime_must_match_its_hash(folder):
    with pytest.raises(SandboxError, match=f"Asked for runtime {'0' * 64}, but got .* {DIGEST}"):
        Runtime.by_hash("0" * 64, lambda: WASM)
    assert list(folder.glob("*wasm")) == []


def test_a_hash_cannot_name_a_path():
    with pytest.raises(SandboxError, match="not a runtime's SHA-256"):
        Runtime.by_hash("../elsewhere", pytest.fail)


def test_a_fetched_file_that_is_no_runtime_is_refused(folder):
    with pytest.raises(SandboxError, match="Couldn't compile the runtime"):
        Runtime.by_hash(sha256(b"junk").hexdigest(), lambda: b"junk")
    assert list(folder.glob("*cwasm*")) == []


def test_an_unusable_cache_folder_names_the_setting(folder):
    folder.touch()
    with pytest.raises(SandboxError, match="Set SPIT_CACHE_DIR"):
        Runtime.local()
