PYTHON ?= python3
BIN := .venv/bin
LAYERS := domain projections commands store conformance api bot cli
INSTALLED := .venv/installed
READY := .venv/ready
NODE := node_modules/.installed
INSTALL := pip install --quiet --disable-pip-version-check -c constraints.txt
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 15))'

.PHONY: run test test-install lint simulate faults bench generated constraints

run: $(INSTALLED)
	$(BIN)/scarbook serve --demo $(ARGS)

# Without npm, the few tests that need its packages skip.
test: $(READY) $(if $(shell command -v npm),$(NODE))
	$(BIN)/pytest -n 2 --ignore tests/install $(ARGS)

test-install: $(READY)
	$(BIN)/pytest tests/install

lint: $(READY) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(LAYERS:%=-p scarbook.%) -p scarbook_d20
	PYTHONPATH=.venv/links $(BIN)/lint-imports
	$(BIN)/python -m docs.openapi build/openapi.json
	npm run --silent lint

simulate: $(READY)
	SIMULATION_SEEDS=$(or $(SEEDS),40) $(BIN)/pytest --timeout 0 -n 2 tests/store/test_simulation.py

faults: $(READY)
	KILLS=200 FUZZ_EXAMPLES=300 $(BIN)/pytest --timeout 0 -rP tests/faults tests/api/test_openapi.py

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)

generated: $(READY)
	$(BIN)/python docs/generate.py

constraints: $(READY)
	$(BIN)/pip freeze --exclude-editable > constraints.txt

# A .venv that an older Python left behind is made again.
$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) $(NEW_ENOUGH) || { \
		echo "Scarbook needs Python 3.15 or later, and $(PYTHON) is: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one from python.org, and name it: make $(MAKECMDGOALS) PYTHON=python3.15"; exit 1; }
	@$(BIN)/python $(NEW_ENOUGH) 2>/dev/null && test -x $(BIN)/pip || $(PYTHON) -m venv --clear .venv
	$(BIN)/$(INSTALL) -e .
	touch $@

# Type checkers cannot follow an editable install's mapping, so the layers are also linked under one name.
$(READY): $(INSTALLED)
	$(BIN)/$(INSTALL) -e '.[dev]' -e examples/d20-ruleset
	mkdir -p .venv/links/scarbook
	for layer in $(LAYERS); do ln -sfn ../../../$$layer .venv/links/scarbook/$$layer; done
	touch $@

$(NODE): package.json
	npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts
	touch $@
