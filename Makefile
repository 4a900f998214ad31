PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test quick lint fuzz bench load openapi lock

run: $(VENV)/service
	$(BIN)/hanoi-service $(ARGS)

test: $(VENV)/tools
	$(BIN)/pytest $(ARGS)

quick: $(VENV)/tools
	$(BIN)/pytest -m 'not slow' $(ARGS)

fuzz: $(VENV)/tools
	$(BIN)/python -m load.fuzz $(ARGS)

lint: $(VENV)/tools node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/hadolint Dockerfile
	npm run --silent lint

bench: $(VENV)/tools $(VENV)/gym $(VENV)/gem
	$(BIN)/python -m load.bench $(ARGS)

load: $(VENV)/tools
	$(BIN)/python -m load.soak $(ARGS)

openapi: $(VENV)/service
	$(BIN)/python -m hanoi_service.web.openapi > openapi.yaml

# Pins what pyproject.toml asks for. ARGS=--upgrade moves the pins.
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: $(VENV)/tools
	$(LOCK) $(ARGS) pyproject.toml -o requirements/service.txt
	$(LOCK) $(ARGS) --group dev -c requirements/service.txt -o requirements/tools.txt

TOO_OLD := This needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12
$(VENV)/service: pyproject.toml requirements/service.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("$(TOO_OLD)")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r requirements/service.txt -e .
	touch $@

$(VENV)/tools: $(VENV)/service requirements/tools.txt
	$(BIN)/pip install --quiet -r requirements/tools.txt
	touch $@

# A yardstick with many dependencies, kept apart from the service's.
$(VENV)/gym: | $(VENV)/service
	$(PYTHON) -m venv --clear $@.new
	$@.new/bin/pip install --quiet reasoning-gym==0.1.25
	mv $@.new $@

# Its Tower of Hanoi needs only what reasoning-gym brings, so it runs on that Python.
$(VENV)/gem: | $(VENV)/gym
	$(VENV)/gym/bin/python -m pip install --quiet --no-deps --upgrade --target $@.new gem-llm==0.1.0
	mv $@.new $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
