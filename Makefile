# Every target sets up what it needs. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
PORT ?= 8000
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python
COMPILE := $(BIN)/uv pip compile --quiet --system-certs --universal --generate-hashes \
	--python-version 3.11 --no-header --no-annotate

SERVICES := featurizer classifier similarity phonetic auditor web
# Tests and benchmarks start hundreds of processes, which should not each compile the source.
unexport PYTHONDONTWRITEBYTECODE
# Servers that are not on PATH are installed here, from conda-forge.
TOOLS := .tools
export PATH := $(PATH):$(abspath $(TOOLS))/bin

.PHONY: help run up stack tools test test-system lint lint-web check format bench models routes pins clean

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 14

run: $(VENV)/.run ## Serve the whole API on loopback, with no Docker and no Redis
	$(BIN)/isogloss serve --port $(PORT)

up: .env ## Build the images and start them with Docker Compose
	PORT=$(PORT) docker compose up --build --wait
	@echo "isogloss is at http://127.0.0.1:$(PORT). Its key is ISOGLOSS_ADMIN_KEY in .env."

stack: $(VENV)/.run ## Run the deployment's topology as local processes
	@for program in redis-server traefik weed; do \
		command -v $$program >/dev/null || $(MAKE) tools || exit; \
	done
	$(BIN)/isogloss warm-up
	$(BIN)/python -m deploy.stack $(PORT)

tools: ## Install the servers for `stack` and `test-system`, with micromamba
	micromamba create --quiet --yes --prefix $(abspath $(TOOLS)) --override-channels \
		--channel conda-forge docker-compose etcd kubernetes-client kubernetes-server \
		redis-server seaweedfs traefik

test: $(VENV)/.dev ## Run the tests
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-system: $(VENV)/.dev ## Run the tests of deployments, faults and installation
	$(BIN)/isogloss warm-up
	$(BIN)/pytest -m system --numprocesses 2 --dist loadfile --ignore tests/system/test_faults.py
	$(BIN)/pytest -m system tests/system/test_faults.py  # alone, since it times restarts

lint: $(VENV)/.dev ## Run ruff, strict mypy and import-linter
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-web: node_modules/.installed ## Lint and type-check the page's scripts, with Node.js
	npx --no-install biome ci --diagnostic-level=warn --error-on-warnings
	npx --no-install tsc

check: lint test ## Run the linters and the tests

format: $(VENV)/.dev ## Derive the client's types, and format the code
	$(BIN)/python scripts/client_keywords.py
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format

bench: $(VENV)/.bench ## Measure beside the peers; ONLY=name picks benchmarks
	$(BIN)/python -m benchmarks $(ONLY)

models: $(VENV)/.run ## Rebuild the starter models from ../shared/data
	$(BIN)/python -m scripts.starters
	$(BIN)/python scripts/credit_starters.py

routes: $(VENV)/.run ## Write the services' prefixes into the proxies' routes and the manual
	$(BIN)/python -m deploy.routes

pins: $(VENV)/.tools ## Pin the dependencies of pyproject.toml, with hashes
	$(COMPILE) --group tools -o requirements/tools.txt
	$(COMPILE) pyproject.toml --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/run.txt
	$(COMPILE) --group bench -c requirements/dev.txt -o requirements/bench.txt
	for image in $(SERVICES); do \
		$(COMPILE) --group $$image -c requirements/run.txt -o requirements/images/$$image.txt; \
	done

clean: ## Remove the environment and caches
	rm -rf $(VENV) $(TOOLS) node_modules dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

.env:
	umask 077 && $(PYTHON) deploy/new_keys.py > $@

node_modules/.installed: package-lock.json
	npm ci --silent --ignore-scripts --no-audit --no-fund
	touch $@

$(VENV)/.tools: requirements/tools.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --require-hashes -r $<
	touch $@

$(VENV)/.run: requirements/run.txt pyproject.toml $(VENV)/.tools
	$(INSTALL) --compile-bytecode --require-hashes -r $<
	$(INSTALL) --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q shared services
	touch $@

$(VENV)/.dev: requirements/dev.txt $(VENV)/.run
	$(INSTALL) --compile-bytecode --require-hashes -r $<
	touch $@

$(VENV)/.bench: requirements/bench.txt $(VENV)/.dev
	$(INSTALL) --require-hashes -r $<
	touch $@
