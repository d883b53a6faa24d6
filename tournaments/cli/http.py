"""The one way in which commands speak HTTP. Whatever goes wrong is raised as an `OSError`."""

import ssl
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any
from urllib.request import getproxies, proxy_bypass

import msgspec

from engine.chain.failure import printable

TIMEOUT_SECONDS = 30.0
MAX_REDIRECTS = 10
_MAX_PROBLEM_BYTES = 4096
_HEADERS = {"User-Agent": "spit-arena", "Accept-Encoding": "identity"}


def _on_first_use(name: str) -> ModuleType:
    if name not in sys.modules:
        spec = find_spec(name)
        if spec is None or spec.loader is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        spec.loader = LazyLoader(spec.loader)
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


if TYPE_CHECKING:
    import httpx
else:
    # It is slow to import, and most runs of `play`, `verify` and `watch` are offline.
    httpx = _on_first_use("httpx")


class _Problem(msgspec.Struct):
    detail: str


class Answer:
    """A response whose body hasn't been read."""

    def __init__(self, response: "httpx.Response") -> None:
        self._response = response
        self.ok = response.is_success
        self.status = response.status_code
        self.reason = response.reason_phrase
        self.headers = response.headers
        self.redirect = str(response.next_request.url) if response.next_request else None

    def chunks(self) -> Iterator[bytes]:
        """The body as it arrives. It is never decompressed, which httpx does without a bound."""
        try:
            yield from self._response.iter_raw()
        except httpx.RemoteProtocolError as error:
            raise ConnectionError("the download was cut short") from error
        except httpx.HTTPError as error:
            raise _as_os_error(error) from error

    def read(self, max_bytes: int) -> bytes:
        """The body, or its first `max_bytes`."""
        body = bytearray()
        for chunk in self.chunks():
            body += chunk
            if len(body) >= max_bytes:
                break
        return bytes(body[:max_bytes])


@contextmanager
def request(
    method: str,
    url: str,
    headers: Mapping[str, str] | None = None,
    *,
    direct: bool = False,
    **body: Any,
) -> Iterator[Answer]:
    """Follows no redirect and keeps no cookie. `direct` avoids proxies; `body` goes to httpx."""
    try:
        with (
            httpx.Client(
                headers=_HEADERS,
                timeout=TIMEOUT_SECONDS,
                verify=_system_certificates(),
                proxy=None if direct else _proxy_for(httpx.URL(url)),
                trust_env=False,
            ) as client,
            client.stream(method, url, headers=headers, **body) as response,
        ):
            yield Answer(response)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise _as_os_error(error) from error


@contextmanager
def download(url: str) -> Iterator[Answer]:
    """Follows redirects, and so takes no token. httpx would read each redirect's body whole."""
    for _ in range(MAX_REDIRECTS + 1):
        with request("GET", url) as answer:
            if answer.ok:
                yield answer
                return
            if answer.redirect is None:
                raise OSError(f"the server answered {answer.status} {answer.reason}{_why(answer)}")
            url = answer.redirect
    raise OSError(f"the server redirected more than {MAX_REDIRECTS} times")


def _why(answer: Answer) -> str:
    """A site's API says why it refuses, as when results are held back."""
    if answer.headers.get("content-type") == "application/problem+json":
        with suppress(msgspec.DecodeError, OSError):
            detail = msgspec.json.decode(answer.read(_MAX_PROBLEM_BYTES), type=_Problem).detail
            return f": {printable(detail, 300).removesuffix('.')}"
    return ""


@cache
def _system_certificates() -> ssl.SSLContext:
    """httpx's own list lacks the authorities that a school or a company installs."""
    return ssl.create_default_context()


def _proxy_for(url: "httpx.URL") -> str | None:
    """httpx's own choice fails on a SOCKS `all_proxy`, or an IPv6 network in `no_proxy`."""
    proxy = getproxies().get(url.scheme)
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not proxy.lower().startswith(("http://", "https://")):
        raise OSError(f"{url.scheme}_proxy must name an HTTP or HTTPS proxy")
    return proxy


def _as_os_error(error: Exception) -> OSError:
    if isinstance(error, httpx.TimeoutException):
        return TimeoutError("timed out")
    cause: BaseException | None = error
    while cause and not isinstance(cause, OSError):
        cause = cause.__cause__ or cause.__context__
    return OSError(getattr(cause, "strerror", None) or str(error).removesuffix("."))
