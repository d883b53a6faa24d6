"""What an archive's files are called."""

import re

LEDGER = "ledger.jsonl"
RUNTIME = "runtime.wasm"
GAMES = "games/"

_GAME = re.compile(r"games/([A-Za-z0-9-]{1,32})-game-([0-9]{4,5})\.jsonl")
_BOT = re.compile(r"bots/([0-9a-f]{64})\.(py|wasm)")


def game_name(match: str, number: int) -> str:
    return f"{GAMES}{match}-game-{number:04}.jsonl"


def game_of(name: str) -> tuple[str, int] | None:
    """The match and number of the game that has this name."""
    found = _GAME.fullmatch(name)
    if found and game_name(found[1], int(found[2])) == name:
        return found[1], int(found[2])
    return None


def is_wasm(content: bytes) -> bool:
    return content.startswith(b"\0asm")


def bot_name(sha256: str, content: bytes) -> str:
    return f"bots/{sha256}.{'wasm' if is_wasm(content) else 'py'}"


def bot_of(name: str) -> str | None:
    """The hash of the bot that has this name."""
    found = _BOT.fullmatch(name)
    return found[1] if found else None
