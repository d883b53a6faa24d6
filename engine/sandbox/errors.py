"""The sandbox's own failures."""


class SandboxError(Exception):
    """Something went wrong that is not a bot's doing, so it must never decide a game."""


class SlowToCompile(SandboxError):
    """A bot's module used up the compiler's time or memory on this machine."""
