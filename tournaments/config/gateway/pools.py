"""Each kind of work has its own threads, so that a rush of one kind delays only that kind."""

from concurrent.futures import Executor, ThreadPoolExecutor

from tournaments.config.gateway.answer import Answer
from tournaments.config.gateway.incoming import Request


class Pools:
    """Threads start on first use, which is after the server has forked."""

    def __init__(self) -> None:
        self._reading = ThreadPoolExecutor(8, "reading")
        self._writing = ThreadPoolExecutor(4, "writing")
        self._hashing = ThreadPoolExecutor(2, "hashing")
        self._streaming = ThreadPoolExecutor(1, "streaming")
        self._signing_in = ThreadPoolExecutor(3, "signing-in")
        self._playing = ThreadPoolExecutor(4, "playing")

    def for_request(self, request: Request) -> Executor:
        # These wait for the OpenID provider, which may hang.
        if request.environ["PATH_INFO"].startswith("/login/openid/"):
            return self._signing_in
        if request.environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS"):
            return self._reading
        # A person is waiting in real time, and a bot may run.
        if request.environ["PATH_INFO"].startswith("/play/"):
            return self._playing
        # Every field that is hashed has this in its name. A wrong guess only changes the queue.
        return self._hashing if b"password" in request.form else self._writing

    def for_answer(self, answer: Answer) -> Executor:
        return self._streaming if answer.is_made_as_sent else self._reading
