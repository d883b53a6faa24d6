class Refused(Exception):
    """A request that can't be met. The message is for the user; `code` is stable, for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
