# Each target does its own set-up. README.md says what they need.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
STUBS := micropython-rp2-rpi-pico-stubs==1.29.0.post1

.PHONY: play test lint images bench emulated-games soak dictionary

play: $(INSTALLED)
	$(BIN)/scrabble-up play

test: lint images
	$(BIN)/pytest -n auto --dist worksteal

lint: $(INSTALLED) build/typings
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy host_tools
	$(BIN)/mypy --config-file firmware/mypy.ini firmware boot.py main.py

images: $(INSTALLED)
	$(BIN)/python -m host_tools.image stock
	$(BIN)/python -m host_tools.image frozen

bench: $(INSTALLED)
	$(BIN)/python -m host_tools.bench

emulated-games: $(INSTALLED)
	$(BIN)/python -m host_tools.bench.same_reports

soak: $(INSTALLED)
	$(BIN)/python -m tests.soak.defences
	$(BIN)/python -m tests.device.power_cuts
	$(BIN)/python -m tests.soak

dictionary: $(INSTALLED)
	$(BIN)/python -m host_tools.dictionary.default

$(INSTALLED): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

build/typings: | $(INSTALLED)
	$(BIN)/pip install --quiet --target $@.part --upgrade $(STUBS)
	mv $@.part $@

include hardware/hardware.mk
