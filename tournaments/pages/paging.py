"""Showing a part of something long: pages, choices and searches, all kept in the address."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import HttpRequest

MAX_SEARCH = 120


def page_of(
    request: HttpRequest, rows: Any, size: int, name: str = "page", default: int = 1
) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get(name, default))


class Choice(NamedTuple):
    """Which of several parts is shown. `pages/parts/choice.html` lets the reader change it."""

    #: In the address.
    name: str
    title: str
    labels: Mapping[int, str]
    value: int

    @classmethod
    def read(
        cls, request: HttpRequest, name: str, title: str, labels: Mapping[int, str], default: int
    ) -> Self:
        asked = {str(value): value for value in labels}.get(request.GET.get(name, ""), default)
        return cls(name, title, labels, asked)


def search_of(request: HttpRequest) -> str:
    words = unicodedata.normalize("NFC", request.GET.get("q", "")).replace("\0", " ").split()
    return " ".join(words)[:MAX_SEARCH]


def containing(search: str, *fields: str) -> Q:
    """Any of the fields holds the text. SQLite's `icontains` would ignore only ASCII's case."""
    wanted = [(f"{field}__iregex", re.escape(search)) for field in fields]
    return Q(*wanted, _connector=Q.OR) if search else Q()
