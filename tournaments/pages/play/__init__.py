"""Playing against a bot, at /play/."""
