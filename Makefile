PYTHON ?= python3
BUILD ?= build
BIN := .venv/bin
# Tests and benchmarks start many processes, which should not each compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-touch soak test-oldest test-newest lint bench screenshots translations reference pins survey
.PHONY: desktop windows test-windows tablet apk

play: .venv/.play
	$(BIN)/fortyfold

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

test-touch: .venv/.dev
	$(BIN)/pytest -q -rs -m 'touch and not soak' tests/frontends/touch

soak: .venv/.dev
	$(BIN)/pytest -q -n auto -m soak

# The tests again, with the lowest version that pyproject.toml allows of each library, or with the newest.
test-oldest: RESOLUTION := lowest-direct
test-newest: RESOLUTION := highest
test-oldest test-newest: .venv/.dev
	$(BIN)/uv venv --quiet --clear --seed --python $(PYTHON) $(BUILD)/$@
	$(BIN)/uv pip install --python $(BUILD)/$@ --resolution $(RESOLUTION) --editable .
	$(BIN)/uv pip install --quiet --python $(BUILD)/$@ --editable '.[test]'
	$(BUILD)/$@/bin/pytest -q -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

screenshots: .venv/.dev
	$(BIN)/python -m docs.scripts.screenshots docs/images

translations: .venv/.dev
	$(BIN)/python -m docs.scripts.translations

reference: .venv/.dev
	$(BIN)/python -m docs.scripts.reference

pins: .venv/.dev
	$(BIN)/python -m docs.scripts.pins

survey: .venv/.dev
	$(BIN)/python -m docs.scripts.survey

desktop:
	$(PYTHON) frontends/desktop/build.py

# These two run a Windows Python under Wine. The window's tests need a screen larger than their window.
windows:
	rm -rf dist/fortyfold # Wine cannot delete the links of a Linux build
	BUILD=$(BUILD) .ci/wine frontends/desktop/build.py
	$(PYTHON) frontends/desktop/build.py --installer

test-windows:
	BUILD=$(BUILD) xvfb-run --auto-servernum --server-args='-screen 0 2560x1440x24' .ci/wine -m pytest -q

# Buildozer packs one folder, so the packages are gathered beside the launcher.
tablet:
	rm -rf $(BUILD)/tablet/fortyfold*
	mkdir -p $(BUILD)/tablet
	cp -R core/fortyfold variants/fortyfold_variants frontends/fortyfold_kivy frontends/tablet/. $(BUILD)/tablet

# Android keeps the saves through an update only if both APKs have the same key.
apk: tablet
	@test -s "$$P4A_RELEASE_KEYSTORE" || { echo "A release needs its key: see docs/contributing.md."; exit 1; }
	cd $(BUILD)/tablet && buildozer android release

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fortyfold needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.play
