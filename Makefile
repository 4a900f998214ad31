PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench load openapi lock

run: .venv/service
	$(BIN)/hanoi-service $(ARGS)

test: .venv/tools
	$(BIN)/pytest $(ARGS)

lint: .venv/tools node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/hadolint Dockerfile
	npm run --silent lint

bench: .venv/tools .venv/gym
	$(BIN)/python -m load.bench $(ARGS)

load: .venv/tools
	$(BIN)/python -m load.soak $(ARGS)

openapi: .venv/service
	$(BIN)/python -m hanoi_service.web.openapi > openapi.yaml
	$(BIN)/python -m hanoi_service.library.typing_source > keywords.new
	mv keywords.new service/hanoi_service/library/keywords.py

# Pins what pyproject.toml asks for. ARGS=--upgrade moves the pins.
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: .venv/tools
	$(LOCK) $(ARGS) pyproject.toml -o requirements/service.txt
	$(LOCK) $(ARGS) --group dev -c requirements/service.txt -o requirements/tools.txt

.venv/service: pyproject.toml requirements/service.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements/service.txt -e .
	touch $@

.venv/tools: .venv/service requirements/tools.txt
	$(BIN)/pip install --quiet -r requirements/tools.txt
	touch $@

# A yardstick with many dependencies, kept apart from the service's.
.venv/gym: | .venv/service
	$(PYTHON) -m venv --clear $@.new
	$@.new/bin/pip install --quiet reasoning-gym==0.1.25
	mv $@.new $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
