"""An organizer who is logged in to the admin."""

from html import unescape

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags


def url(name, tournament, *args):
    name = "tournaments_tournament_change" if name == "change" else f"tournament_{name}"
    return reverse(f"admin:{name}", args=[tournament.pk, *args])


def text(response):
    return " ".join(unescape(strip_tags(response.text.replace("><", "> <"))).split())


class Desk:
    def __init__(self, user):
        self.user, self.client = user, Client()
        self.client.force_login(user)

    def get(self, name, tournament, *args, **query):
        return self.client.get(url(name, tournament, *args), query)

    def read(self, name, tournament, *args, **query):
        return text(self.get(name, tournament, *args, **query))

    def post(self, name, tournament, /, *args, **data):
        """The text of the page that it leads to."""
        response = self.client.post(url(name, tournament, *args), data, follow=True)
        assert response.status_code == 200
        tournament.refresh_from_db()
        return text(response)
