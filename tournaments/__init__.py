"""Tournaments: the Django app, and the plain Python that it is built on."""
