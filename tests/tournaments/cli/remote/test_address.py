import click
import pytest

from tournaments.cli.remote.address import Address


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("spit.example.org", "https://spit.example.org"),
        (" HTTPS://Spit.Example.org:443/api/v1/?a#b ", "https://spit.example.org"),
        ("http://spit.example.org:443", "http://spit.example.org:443"),
        ("localhost:8000/tournaments/cup", "http://localhost:8000"),
        ("192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_site_has_one_origin_however_it_is_typed(typed, origin):
    assert Address.parse(typed).origin == origin


@pytest.mark.parametrize(
    "typed", ["", "file:///a", "https://a.example@b.example", "a b", "a:port", "http://[", "a..b"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(click.ClickException, match="isn't a site's address"):
        Address.parse(typed)
