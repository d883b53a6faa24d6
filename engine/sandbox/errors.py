"""The sandbox's own failures."""


class SandboxError(Exception):
    """Something went wrong that is not a bot's doing, so it must never decide a game."""
