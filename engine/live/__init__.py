"""A person's game against a bot, at the `live` pace (docs/game-log.md)."""
