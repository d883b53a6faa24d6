"""A tournament's pages. Each view takes the tournament from `access.managed_view`."""
