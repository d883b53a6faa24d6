"""A player's side of a site's API. All that a site sends is untrusted, its links included."""
