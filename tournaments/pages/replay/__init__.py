"""Turns a game's events into what the replay viewer shows. Nothing here needs Django."""
