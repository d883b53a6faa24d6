"""The one-time link that creates a site's first organizer."""
