PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Or every process of every run would compile the tests and the bot again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo play run doctor test lint bench compiled

demo play run doctor: .venv/installed
	@$(BIN)/navarch $@ $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto $(ARGS)

bench: compiled
	@$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# So that no benchmark times the compiler.
compiled: .venv/installed-dev
	@$(BIN)/python -m compileall -q bot render rules tests

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Navarch needs Python 3.11 or later: try make PYTHON=python3.12")'
	@echo "Installing Navarch into .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP) -e .
	@touch $@

.venv/installed-dev: .venv/installed
	@echo "Installing the test tools into .venv"
	@$(PIP) -e '.[dev]'
	@touch $@
