# `make` alone lists the targets. Each one does its own set-up.
PYTHON ?= python3
BIN := .venv/bin
HALFSEEK := $(BIN)/halfseek
READY := .venv/ready
PORTS := rp2 esp32
NODE_READY := .venv/node-ready
JS_READY := node_modules/.package-lock.json
export PATH := $(PATH):$(CURDIR)/$(BIN)

# A value is text. Left alone, make would expand the `$5` or the `$(shell ...)` in one as it exports it.
GIVEN := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
$(foreach name,$(GIVEN),$(eval override $(name) := $$(value $(name)))$(eval export $(name)))

# $(call flag,--board,BOARD,default) gives --board 'value', or nothing if there is no value or default.
flag = $(if $(value $(2))$(3),$(1) '$(subst ','\'',$(or $(value $(2)),$(3)))')
DEVICE_FLAGS = $(call flag,--board,BOARD) $(call flag,--deck,DECK)
INSTALL_FLAGS = $(DEVICE_FLAGS) $(call flag,--spi-mhz,SPI_MHZ) $(call flag,--chip,CHIP) $(call flag,--languages,LANGUAGES)

.DEFAULT_GOAL := help
.PHONY: studio bench soak sittings screens mash endurance puzzles journey flash uf2 doctor help assets gallery setup play test test-rules test-chip test-pico2 lint types lock

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

setup: $(READY) ## Install the locked tools into .venv

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --require-hashes -r requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

$(NODE_READY): host_tools/web/node.lock | $(READY)
	command -v npm >/dev/null || $(BIN)/pip install --quiet --require-hashes -r $<
	touch $@

$(JS_READY): package-lock.json | $(NODE_READY)
	npm ci --ignore-scripts --no-audit --no-fund

play: $(READY) ## Play in the simulator [BOARD= DECK= DEVICES= LINK=]
	$(HALFSEEK) play $(DEVICE_FLAGS) $(call flag,--devices,DEVICES) $(call flag,--link,LINK)

.PHONY: web serve bench-web
web: $(READY) $(NODE_READY) ## Write the game as a static site [OUT= DECK=]
	$(HALFSEEK) web $(call flag,--out,OUT,build/web) $(call flag,--deck,DECK)

serve: $(READY) $(NODE_READY) ## Play in a browser; LAN=1 lets phones on this Wi-Fi join [LAN=1 PORT= DECK=]
	$(HALFSEEK) serve $(if $(LAN),--lan) $(call flag,--port,PORT) $(call flag,--deck,DECK)

studio: $(READY) $(NODE_READY) ## Make a deck of drawings, in a browser [DIR= PORT= LAN=1]
	$(HALFSEEK) studio $(call flag,,DIR) $(call flag,--port,PORT) $(if $(value LAN),--lan)

flash: $(READY) ## Put the game on a board [BOARD= PORT= DECK= ALL=1 SPI_MHZ= CHIP= LANGUAGES=]
	$(HALFSEEK) flash $(INSTALL_FLAGS) $(call flag,--port,PORT) $(if $(value ALL),--all)

uf2: $(READY) ## Make one file of MicroPython and the game [BOARD= CHIP= DECK= LANGUAGES= OUT=]
	$(HALFSEEK) uf2 $(INSTALL_FLAGS) $(call flag,--out,OUT,build/halfseek.uf2)

doctor: $(READY) ## Test a board, and print a report [PORT=]
	$(HALFSEEK) doctor $(call flag,--port,PORT)

test: lint types ## Run the linter, the type checker and the tests
	$(BIN)/pytest --numprocesses auto

test-rules: $(READY) ## Run the rule tests alone, in seconds
	$(BIN)/pytest tests/game

test-chip: $(READY) ## Run whole games on the emulated chip; needs MICROPYTHON_UF2
	$(BIN)/pytest -m chip --numprocesses auto

test-pico2: $(READY) ## Run the game on an emulated Pico 2; needs Node, and its image in MICROPYTHON_UF2
	npm ci --silent --ignore-scripts --prefix tests/device/pico2
	$(BIN)/pytest -m pico2 tests/device/pico2

bench: $(READY) ## Measure speed and memory; most figures need MICROPYTHON_UF2 [BOARD= DECK= PORT=]
	$(HALFSEEK) bench $(DEVICE_FLAGS) $(call flag,--port,PORT)

bench-web: $(READY) $(NODE_READY) ## Measure the site's speed and size; needs Chromium
	$(BIN)/python -m tests.long.web_bench

soak: $(READY) ## Play 10,000 linked games through seeded faults [SEEDS= FIRST=]
	$(HALFSEEK) soak $(call flag,--seeds,SEEDS,10000) $(call flag,--first,FIRST)

sittings: $(READY) ## Play 200 sittings of two to six whole firmwares through seeded faults [SEEDS= FIRST= UNPAINTED=1]
	$(BIN)/python -m tests.long.sittings $(call flag,--seeds,SEEDS) $(call flag,--first,FIRST) $(if $(value UNPAINTED),--unpainted)

mash: $(READY) ## Mash the keys a million times, on the unix port [PRESSES= FIRST=]
	$(BIN)/python -m tests.long.mash $(call flag,--presses,PRESSES) $(call flag,--first,FIRST)

endurance: $(READY) ## Play 200 games in a tight heap, on the unix port [GAMES= BOARD=]
	$(BIN)/python -m tests.long.endurance $(call flag,--games,GAMES) $(call flag,--board,BOARD)

puzzles: $(READY) ## Finish every mirror puzzle with the keys, on the unix port
	$(BIN)/python -m tests.long.puzzles

journey: $(READY) ## Send scripted children along the whole journey, on the unix port [DECK=]
	$(BIN)/python -m tests.long.journey $(call flag,--deck,DECK)

assets: $(READY) ## Pack art/ into assets_packed/
	$(BIN)/python -m host_tools.deck.assets
	$(BIN)/python -m host_tools.web.drawings

gallery: $(READY) ## Draw the images of docs/gallery.md
	$(BIN)/python -m host_tools.deck.gallery

screens: $(READY) ## Record the screen tests' hashes again, and draw the images of docs/playing.md
	$(BIN)/python -m tests.long.tour

lint: $(READY) $(JS_READY)
	node_modules/.bin/biome check --error-on-warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo

types: $(READY) $(JS_READY) $(PORTS:%=.venv/stubs/%)
	node_modules/.bin/tsc --project jsconfig.json
	$(BIN)/mypy
	for port in $(PORTS); do MYPYPATH=.venv/stubs/$$port:firmware $(BIN)/mypy --config-file firmware/mypy.ini \
		--custom-typeshed-dir .venv/stubs/$$port --cache-dir .mypy_cache/$$port || exit; done

# The ports' stubs have modules of the same names, so each set has a folder to itself.
.venv/stubs/%: firmware/stubs/%.lock | $(READY)
	rm -rf $@
	$(BIN)/pip install --quiet --require-hashes --target $@ -r $<

LOCK = $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

lock: ## Write the lock files again, after a change to pyproject.toml
	$(LOCK) --all-extras pyproject.toml --output-file requirements.lock
	for port in $(PORTS); do $(LOCK) --group $$port --output-file firmware/stubs/$$port.lock || exit; done
	$(LOCK) --group node --output-file host_tools/web/node.lock
	npm install --package-lock-only --omit-lockfile-registry-resolved
