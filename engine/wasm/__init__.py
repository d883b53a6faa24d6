"""What makes a WebAssembly module a bot (docs/wasm.md). Nothing here compiles or runs one."""
