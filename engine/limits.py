"""What a bot may use. Every game's log records the limits that it was played under."""

from msgspec import Struct


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    load_fuel: int = 10**9
    decision_fuel: int = 10**8
    memory_bytes: int = 64 << 20
    source_bytes: int = 256 << 10
    #: For a whole game. Prints beyond it are dropped.
    print_bytes: int = 16 << 10
