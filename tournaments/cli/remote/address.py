"""Addresses as people type and paste them."""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import click

_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    #: Scheme, host and port. A token belongs to exactly one.
    origin: str
    path: str

    @classmethod
    def parse(cls, text: str) -> Self:
        with suppress(ValueError):
            parts = urlsplit(_with_scheme(text.strip()))
            host = (parts.hostname or "").encode("idna").decode()
            if parts.scheme in _PORTS and re.fullmatch(r"[\w.:-]+", host) and not parts.username:
                host = f"[{host}]" if ":" in host else host
                port = "" if parts.port in (None, _PORTS[parts.scheme]) else f":{parts.port}"
                return cls(f"{parts.scheme}://{host}{port}", parts.path)
        raise click.ClickException("That isn't a site's address, such as https://spit.example.org.")

    def after(self, word: str) -> str | None:
        """The part of the path that follows `/word/`."""
        found = re.search(rf"/{word}/([\w-]+)", self.path, re.ASCII)
        return found[1] if found else None


def _with_scheme(text: str) -> str:
    """`spit serve` on this machine or a classroom's network has no certificate."""
    if "://" in text:
        return text
    host = urlsplit(f"//{text}").hostname or ""
    with suppress(ValueError):
        if ip_address(host).is_private:
            return f"http://{text}"
    return f"http://{text}" if host == "localhost" else f"https://{text}"


def is_loopback(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
