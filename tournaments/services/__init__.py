"""Everything that writes. The admin, the API, the commands and the tasks all call these.

Locks are always taken in one order: a tournament, then its matches, then their jobs.
"""
