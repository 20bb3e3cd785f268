# Every target sets up what it needs. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
PORT ?= 8000
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python
COMPILE := $(BIN)/uv pip compile --quiet --system-certs --universal --generate-hashes \
	--python-version 3.11 --no-header --no-annotate

.PHONY: help run test test-system lint check format bench pins clean

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 14

run: $(VENV)/.run ## Serve the whole API on loopback, with no Docker and no Redis
	$(BIN)/isogloss serve --port $(PORT)

test: $(VENV)/.dev ## Run the tests
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-system: $(VENV)/.dev ## Run the tests of deployments, faults and installation
	$(BIN)/pytest -m system --numprocesses 2 --dist loadfile

lint: $(VENV)/.dev ## Run ruff, strict mypy and import-linter
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check: lint test ## Run the linters and the tests

format: $(VENV)/.dev ## Format the code
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format

bench: $(VENV)/.bench ## Measure beside the peers; ONLY=name picks benchmarks
	$(BIN)/python -m benchmarks $(ONLY)

pins: $(VENV)/.tools ## Pin the dependencies of pyproject.toml, with hashes
	$(COMPILE) --group tools -o requirements/tools.txt
	$(COMPILE) pyproject.toml --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/run.txt
	$(COMPILE) --group bench -c requirements/dev.txt -o requirements/bench.txt

clean: ## Remove the environment and caches
	rm -rf $(VENV) dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(VENV)/.tools: requirements/tools.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --require-hashes -r $<
	touch $@

$(VENV)/.run: requirements/run.txt pyproject.toml $(VENV)/.tools
	$(INSTALL) --compile-bytecode --require-hashes -r $<
	$(INSTALL) --no-deps --no-build-isolation --editable .
	touch $@

$(VENV)/.dev: requirements/dev.txt $(VENV)/.run
	$(INSTALL) --require-hashes -r $<
	touch $@

$(VENV)/.bench: requirements/bench.txt $(VENV)/.dev
	$(INSTALL) --require-hashes -r $<
	touch $@
