"""Reads an untrusted file of hash-chained events and its seal, whatever the events are about."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import msgspec

from engine import chain, jsonl
from engine.failure import Failure, Invalid
from engine.jsonl import Fields
from engine.seal import Seal

E = TypeVar("E")

#: Makes the event at a position from its fields, or raises `Invalid` or msgspec's error.
Converter = Callable[[Fields, int], E]

_HASH_FIELD_BYTES = len(chain.line(b"}", chain.GENESIS).rstrip())


@dataclass
class ChainFile(Generic[E]):
    """The events before the first line that can't be read, and why it can't."""

    events: list[E] = field(default_factory=list)
    #: Each event's hash, and the number of its line.
    hashes: list[bytes] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    #: As written. `check_seal` says whether it holds.
    seal: Seal | None = None
    seal_line: int | None = None
    failure: Failure | None = None

    @property
    def head(self) -> bytes:
        return self.hashes[-1] if self.hashes else chain.GENESIS

    def check_seal(self, domain: str, key: str | None = None) -> Failure | None:
        """What is wrong with the seal. Having none is wrong only if a `key` is expected."""
        reason = self._seal_fault(domain, key)
        return Failure("bad_seal", reason, self.seal_line) if reason else None

    def _seal_fault(self, domain: str, key: str | None) -> str | None:
        seal, head = self.seal, self.head.hex()
        if seal is None:
            return None if key is None else "a key was given, but the file is unsealed"
        if seal.head != head:
            return f"the seal is for the head {seal.head}, but the last event's hash is {head}"
        if not seal.is_genuine(domain):
            return f"the seal's signature wasn't made by its key, {seal.key}"
        if key is not None and seal.key != key.lower():
            return f"the seal was made by the key {seal.key}, not by the one given"
        return None


def read_chain(data: bytes, convert: Converter[E], max_bytes: int) -> ChainFile[E]:
    """Read as far as the syntax, `convert` and the hashes allow. Bad input never raises."""
    file = ChainFile[E]()
    try:
        if len(data) > max_bytes:
            raise Invalid(f"the file is larger than {max_bytes >> 20} MiB")
        file.failure = _read_lines(file, data, convert)
    except Invalid as invalid:
        file.failure = invalid.at()
    if not file.events and not file.failure:
        file.failure = Failure("malformed", "the file holds no events")
    return file


def _read_lines(file: ChainFile[E], data: bytes, convert: Converter[E]) -> Failure | None:
    for number, line in jsonl.lines(data):
        if file.seal:
            return Failure("malformed", "nothing may follow the seal", number)
        try:
            if not _read_own_line(file, number, line, convert):
                _read_any_line(file, number, line, convert)
        except Invalid as invalid:
            return invalid.at(number, None if file.seal_line else len(file.events))
        except msgspec.ValidationError as error:
            what, seq = ("seal", None) if file.seal_line else ("event", len(file.events))
            return Invalid(f"not a well-formed {what}: {error}").at(number, seq)
    return None


def _read_own_line(file: ChainFile[E], number: int, line: bytes, convert: Converter[E]) -> bool:
    """Take a line exactly as `chain.line` writes it, or leave it for `_read_any_line`."""
    body = line[:-_HASH_FIELD_BYTES] + b"}"
    digest = chain.link(file.head, body)
    if len(line) > jsonl.MAX_LINE_BYTES or chain.line(body, digest) != line + b"\n":
        return False
    fields = jsonl.parse_canonical(body)
    if not fields or "hash" in fields or fields.get("type") == "seal":
        return False
    _append(file, number, convert(fields, len(file.events)), digest)
    return True


def _read_any_line(file: ChainFile[E], number: int, line: bytes, convert: Converter[E]) -> None:
    fields = jsonl.parse(line)
    if fields.get("type") == "seal":
        file.seal_line = number
        file.seal = msgspec.convert(fields, Seal)
        return
    written = fields.pop("hash", None)
    digest = chain.link(file.head, chain.canonical(fields))
    # Converting comes first: a newer format may well be hashed differently.
    event = convert(fields, len(file.events))
    _check_hash(written, digest.hex())
    _append(file, number, event, digest)


def _check_hash(written: object, computed: str) -> None:
    if not isinstance(written, str):
        raise Invalid("the event has no hash")
    if written != computed:
        raise Invalid(
            "the event was changed, or one before it was added or removed: "
            f"it hashes to {computed}, but the file says {written}",
            "broken_chain",
        )


def _append(file: ChainFile[E], number: int, event: E, digest: bytes) -> None:
    file.events.append(event)
    file.hashes.append(digest)
    file.lines.append(number)
