# `make demo` and `make test` need only Python 3.11+ and do their own set-up.

BIN := .venv/bin
INSTALLED := .venv/.installed
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal
PORT ?= 8000
SPIT_DATA_DIR ?= $(CURDIR)/data
export SPIT_DATA_DIR

.PHONY: help install demo test quick soak bench pictures lint pins

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-8s %s\n", $$1, $$2}' Makefile

install: $(INSTALLED) ## Create .venv/ from the pinned versions

demo: install ## Play a tournament of example bots and serve it (PORT=8000)
	@$(BIN)/spit demo --port $(PORT)

test: install ## Run the tests on every core; those that lack a program skip, and name it
	$(PYTEST)

quick: install ## Run the tests that aren't marked slow
	$(PYTEST) -m "not slow"

soak: install ## Apply 200 random faults to a running site, and check that no result changes
	$(BIN)/pytest --capture=no tests/faults/soak.py

bench: install ## Measure speed, beside peers
	$(BIN)/python -m tests.benchmarks

pictures: install ## Take the manual's pictures again (needs Chromium and pngquant)
	SCREENSHOTS=docs/images $(BIN)/pytest $(addprefix tests/browser/,pictures.py test_admin.py test_course.py)
	pngquant --force --strip --ext .png docs/images/*.png

lint: install ## Check style, types, imports and migrations
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python manage.py makemigrations --check --dry-run

pins: ## Bring requirements.txt in line with pyproject.toml (needs uv)
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" --quiet --output-file requirements.txt

$(INSTALLED): pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing the pinned packages into .venv/ ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-build-isolation --editable .
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or newer is needed. Install it, or name it: make PYTHON=/path/to/python" >&2; exit 1; }
	$(PYTHON) -m venv .venv
