"""People's games against bots. No process keeps one: each request rebuilds it from its events."""
