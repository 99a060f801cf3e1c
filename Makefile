PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),.venv/Scripts,.venv/bin)
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
NODE := $(BIN)/python tools/setup.py

.PHONY: run test lint format benchmark

run: .venv/run-ready
	$(BIN)/beliefscope $(ARGS)

test: lint
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/test-ready
	$(NODE) prepare
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NODE) npm run --silent lint

format: .venv/test-ready
	$(NODE) prepare
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(NODE) npm run --silent format

benchmark: .venv/test-ready
	$(NODE) prepare
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/run-ready: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable .
	$(BIN)/python -c "open('$@', 'w')"

.venv/test-ready: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable ".[dev]"
	$(BIN)/python -c "open('$@', 'w')"
