PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),.venv/Scripts,.venv/bin)
PIP := $(BIN)/python -m pip install --quiet --only-binary :all: --constraint constraints.txt
PREPARE := $(BIN)/python tools/setup.py

.PHONY: run test lint format benchmark

run: .venv/run-ready
	$(BIN)/beliefscope $(ARGS)

test: lint
	npm test --silent
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: .venv/test-ready
	$(PREPARE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

format: .venv/test-ready
	$(PREPARE)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm run --silent format

benchmark: .venv/test-ready
	$(PREPARE)
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/run-ready: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable .
	$(BIN)/python -c "open('$@', 'w')"

.venv/test-ready: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable ".[dev]"
	$(BIN)/python -c "open('$@', 'w')"
