# Each target builds the virtual environment first, if it must.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test test-slow lint docs

run: .venv/.run
	$(BIN)/fracas serve $(ARGS)

# Without cached bytecode, each worker and each new interpreter compiles everything again.
unexport PYTHONDONTWRITEBYTECODE

# Three processes for two cores, since many tests wait on a server.
test: .venv/.dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

test-slow: .venv/.dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m slow $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/mypy --strict examples/standoff/standoff
	$(BIN)/lint-imports

# Redraws the manual's tables of options, verbs, sheet keys and limits.
docs: .venv/.run
	$(BIN)/python docs/tables.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	touch $@ .venv/.run
