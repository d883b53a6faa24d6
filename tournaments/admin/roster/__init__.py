"""A tournament's roster, its players' links, and uploading their bots (docs/roster.md)."""
