"""The one-time links that create organizers: the site's first, and then their colleagues."""
