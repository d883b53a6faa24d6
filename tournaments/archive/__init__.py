"""A tournament's archive, its receipts, and checking both (docs/verifying.md). No Django."""
