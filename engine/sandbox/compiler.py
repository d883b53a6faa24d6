"""Wasmtime's settings. Run as a script, this compiles a `.wasm` file to native code.

Compiling gets a process of its own because it can't be interrupted, and because a process that has
compiled in parallel can't be forked safely.
"""

import sys
from pathlib import Path

from wasmtime import Config, Engine, _ffi
from wasmtime.component import Component

#: Deep enough that CPython's own check, which is the same on every processor, fires first.
WASM_STACK = 16 << 20


def new_engine(*, parallel: bool = False) -> Engine:
    config = Config()
    config.consume_fuel = True
    config.cranelift_nan_canonicalization = True
    config.wasm_relaxed_simd_deterministic = True
    config.parallel_compilation = parallel
    config.max_wasm_stack = WASM_STACK
    # Wasmtime aborts the process unless this is larger, though nothing here is async.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), WASM_STACK + (1 << 20))
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False  # They don't survive a fork.
    return Engine(config)


if __name__ == "__main__":
    wasm, native = map(Path, sys.argv[1:])
    native.write_bytes(Component(new_engine(parallel=True), wasm.read_bytes()).serialize())
