# Everything installs into .venv, at the versions in uv.lock. ARGS goes to the command: make run ARGS="--port 9000"
PYTHON ?= python3
BIN := .venv/bin
# One more than there are cores, as tests of slow lines and servers mostly wait.
WORKERS = $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

.PHONY: run test test-postgres lint

run: .venv/.site
	@exec $(BIN)/tapa serve $(ARGS)

test: .venv/.tools
	@command -v "$${TAPA_CHROMIUM:-chromium}" >/dev/null || $(BIN)/playwright install chromium
	@if command -v npm >/dev/null; then $(MAKE) -s node_modules/.package-lock.json && npm test --silent; else echo "No Node.js: skipping the JavaScript unit tests."; fi
	@$(BIN)/python -m compileall -q tapa_site puzzles_app leaderboard benchmarks  # the tests start Python hundreds of times
	$(BIN)/pytest -n $(WORKERS) --maxprocesses 4 --dist worksteal $(ARGS)

test-postgres: .venv/.tools
	$(BIN)/python -m benchmarks.rigs.postgres $(BIN)/pytest -n auto --maxprocesses 4 -m database $(ARGS)

lint: .venv/.tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/djangofmt --check templates
	npm run --silent lint

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tapa needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/.site: pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --frozen --inexact --no-dev --compile-bytecode --quiet
	@touch $@

.venv/.tools: pyproject.toml uv.lock | $(BIN)/uv
	$(BIN)/uv sync --frozen --inexact --compile-bytecode --quiet
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
