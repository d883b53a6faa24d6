"""A tournament's history as a chain of events (docs/ledger.md). Plain Python: no Django.

`decide` says what may happen and `state` applies it, for the server and the verifier alike.
"""
