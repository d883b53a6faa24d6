"""Markdown as HTML that is safe to show, whoever wrote it. `css/prose.css` styles it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from html import unescape
from itertools import pairwise

import pygments
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

#: Only these lexers run, since any author may name one.
_LANGUAGES = {"python", "c", "rust", "go", "ts", "sh", "json"}
_ADDRESSES = {"link_open": "href", "image": "src"}


def to_html(text: str, *, relink: Callable[[str], str] = str, anchors: bool = False) -> SafeString:
    """CommonMark with tables. HTML in it stays text, and so does a link that would run a script.

    `relink` changes the address of each link and image. A link that gets "" leads nowhere.
    With `anchors`, headings get the ids that GitHub gives them, which could clash with a page's.
    """
    parser = _parser()
    blocks = parser.parse(text)
    if anchors:
        _name_headings(blocks)
    return _render(parser, blocks, relink)


@lru_cache(maxsize=128)
def note_to_html(text: str) -> SafeString:
    """What an organizer wrote for a part of a page. As in a comment, a new line is kept.

    Its headings rank below the page's own. An image is a link, since pages load none from outside.
    """
    parser = _parser(breaks=True)
    blocks = parser.parse(text)
    for block in blocks:
        if block.type in ("heading_open", "heading_close"):
            block.tag = f"h{min(6, max(3, int(block.tag[1]) + 1))}"
        block.children = list(_without_images(block.children or ()))
    return _render(parser, blocks, str)


def to_text(text: str) -> str:
    """An organizer's words without their marks. It is plain text, so escape it."""
    return unescape(strip_tags(note_to_html(text)))


def _without_images(tokens: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for token in tokens:
        in_link = {"link_open": True, "link_close": False}.get(token.type, in_link)
        if token.type != "image":
            yield token
            continue
        words = Token("text", "", 0, content=token.content or "image")
        link = Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
        yield from [words] if in_link else [link, words, Token("link_close", "a", -1)]


def _parser(breaks: bool = False) -> MarkdownIt:
    options = {"html": False, "highlight": _highlight, "breaks": breaks}
    return MarkdownIt("commonmark", options).enable("table")


def _render(parser: MarkdownIt, blocks: list[Token], relink: Callable[[str], str]) -> SafeString:
    for block in blocks:
        # The Content-Security-Policy allows no inline style.
        if alignment := block.attrs.pop("style", None):
            block.attrSet("class", str(alignment).replace("text-align:", "align-"))
        if block.type == "table_open":
            # A wide table scrolls, so the keyboard must be able to reach it.
            block.attrSet("tabindex", "0")
        for token in block.children or ():
            if name := _ADDRESSES.get(token.type):
                address = relink(str(token.attrs.pop(name)))
                token.attrs |= {name: address} if address else {}
    return SafeString(parser.renderer.render(blocks, parser.options, {}))


def _highlight(code: str, language: str, attributes: str) -> str:
    if language not in _LANGUAGES:
        return ""
    return pygments.highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))


def _name_headings(blocks: Sequence[Token]) -> None:
    used: Counter[str] = Counter()
    for block, title in pairwise(blocks):
        if block.type == "heading_open":
            words = "".join(token.content for token in title.children or ())
            name = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            block.attrSet("id", f"{name}-{used[name]}" if used[name] else name)
            used[name] += 1
