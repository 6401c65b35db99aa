# Every target does its own set-up, in .venv, from the versions in constraints.txt.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
ENGINE := $(shell find sim staff baselines observations -name '*.py')
FOLDERS := sim staff baselines configs observations agents play envs arena training web scripts

.PHONY: demo test lint build bench soak docs site wheels build/check

demo: build
	$(BIN)/hegemon demo

# For a part of them: make test TESTS=tests/sim
test: $(VENV)/tools
	$(BIN)/pytest --numprocesses 2 --quiet -m "not slow" $(TESTS)

# The whole suite on another Python, by name or path. It gets an environment and a compiled engine of its own.
.PHONY: test-on
ON ?= python3.14
ON_VENV ?= build/venv-$(shell $(ON) -c 'import sys; print(sys.implementation.cache_tag)')
test-on:
	$(MAKE) build PYTHON=$(ON) VENV=$(ON_VENV)
	$(ON_VENV)/bin/python -c 'import hegemon.sim; assert hegemon.sim.COMPILED'
	$(MAKE) test PYTHON=$(ON) VENV=$(ON_VENV)

lint: $(VENV)/tools build/check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MYPYPATH=build/check $(BIN)/mypy --strict -p hegemon
	PYTHONPATH=build/check $(BIN)/lint-imports --no-cache

# The folders as the one package that they install as, for tools that read the source.
build/check:
	rm -rf build/check && mkdir -p build/check/hegemon
	ln -s $(FOLDERS:%=../../../%) $(addprefix ../../../,$(wildcard src/hegemon/*.py)) build/check/hegemon/

build: $(VENV)/engine

# For a part of it: make bench BENCH="--only steps"
bench: build
	$(BIN)/hegemon bench $(BENCH)

# The same, by turns with any commit, which is built under build/. BESIDE=path/to/python names a build that exists.
.PHONY: bench-beside
COMMIT ?= HEAD
BESIDE ?= build/beside/$(shell git rev-parse --short '$(COMMIT)^{commit}' 2>/dev/null || echo '$(COMMIT)')/.venv/bin/python
bench-beside: build
	$(MAKE) $(BESIDE)
	$(BIN)/hegemon bench --beside $(BESIDE) $(BENCH)

build/beside/%/.venv/bin/python:
	git cat-file -e '$*^{commit}'
	rm -rf build/beside/$* && mkdir -p build/beside/$*
	git archive $* | tar --extract --directory build/beside/$*
	$(MAKE) --directory build/beside/$* build || { rm -rf build/beside/$*; exit 1; }

# Tunes the shipped styles one round further, each against the others as they then are. `marshal-growth` also plays the
# long games. It takes an hour; a smaller MINUTES is quicker. Then pin the games and measure the figures again.
.PHONY: styles
MINUTES ?= 20
TUNE = $(BIN)/hegemon tune marshal-$(1) $(2) --minutes $(MINUTES) --workers 2 --out build/styles/$(1).yaml && \
	$(BIN)/python benchmarks/styles/adopt.py build/styles/$(1).yaml
styles: build
	rm -rf build/styles
	$(call TUNE,growth,$(addprefix --game ,$(wildcard benchmarks/styles/*.yaml)))
	$(call TUNE,war,--game ages --vs marshal-growth --vs marshal-space)
	$(call TUNE,space,--game ages --vs marshal-growth --vs marshal-war)

# Measures the built-in players that the leaderboard lacks, fits the rivals' ratings, and rewrites the manual's tables.
# It takes hours, and carries on where it was stopped. For a part: make leaderboard LEADERBOARD="planner --maps 30"
.PHONY: leaderboard
leaderboard: build
	$(BIN)/python benchmarks/leaderboard.py --workers 2 $(LEADERBOARD)
	$(MAKE) docs

# For a part of it: make soak SOAK="games steps --share 0.05"
soak: $(VENV)/tools
	PYTHONPATH=benchmarks:tests/support $(BIN)/python -m soak $(SOAK)

# The slow tests. Then the pages in Firefox and an interrupted contest on Ray, in a namespace that has only loopback.
.PHONY: check
check: $(VENV)/tools
	$(BIN)/pytest --quiet -m slow
	$(PIP) marionette_driver
	unshare --net --map-root-user $(BIN)/python tests/support/on_loopback.py $(BIN)/pytest --quiet tests/*/check_*.py

docs: $(VENV)/tools
	PYTHONPATH=tests/support $(BIN)/python tests/docs/test_docs.py

# The manual, at build/site/index.html. A link to a missing page, anchor or source file fails it.
site: $(VENV)/tools build/check
	$(BIN)/python -m mkdocs build

# Other libraries' trainers, in an environment on top of .venv, since they ask for older versions of some packages.
.PHONY: trainers
trainers: build
	$(BIN)/python -m venv build/trainers
	$(BIN)/python -c 'import site; print(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")' \
		> $$(echo build/trainers/lib/*/site-packages)/hegemon.pth
	build/trainers/bin/python -m pip install --quiet --disable-pip-version-check --requirement examples/requirements.txt
	build/trainers/bin/python examples/tianshou_ppo.py
	build/trainers/bin/python examples/torchrl_ppo.py
	build/trainers/bin/python examples/inspect_task.py
	cd build && trainers/bin/python ../examples/trl_grpo.py
	rm -rf build/minari && MINARI_DATASETS_PATH=$(abspath build/minari) build/trainers/bin/python examples/minari_dataset.py

# An sdist and, built from it, a wheel for this Python. auditwheel refuses a wheel whose engine did not compile.
wheels: | $(BIN)/python
	$(PIP) build auditwheel patchelf
	rm -rf build/dist
	$(BIN)/python -m build --outdir build/dist
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/auditwheel repair --strip --wheel-dir dist build/dist/*.whl
	cp build/dist/*.tar.gz dist/

PINNED_GAMES := -m pytest --quiet tests/sim/test_games.py -k "pinned_games or engine_is_compiled"

# After `make wheels`: the wheel in a new environment, with nothing else on the PATH and so no compiler.
.PHONY: try-wheel
CLEAN := $(abspath build/clean)
try-wheel:
	$(PYTHON) -m venv --clear $(CLEAN)
	PATH=$(CLEAN)/bin python -m pip install --quiet --no-compile --only-binary :all: --constraint constraints.txt pytest \
		$$(ls -t dist/*-cp$$($(PYTHON) -c 'import sys; print(*sys.version_info[:2], sep="")')-*.whl | head -n 1)
	awk '/^```python/ { on = 1; next } on && /^```/ { exit } on' README.md > $(CLEAN)/readme.py
	cd $(CLEAN) && PATH=$(CLEAN)/bin python readme.py
	cd $(CLEAN) && PATH=$(CLEAN)/bin hegemon train command-duel --steps 4096 --workers 1 --out run
	PATH=$(CLEAN)/bin python $(PINNED_GAMES)

# Whether other compilers and Pythons play the pinned games. Each of BUILDS is a compiler, a Python and the level of
# optimisation, and gets an environment of its own, without torch.
.PHONY: same-games
BUILDS ?= clang,python3.12,2 gcc,python3.13,0 gcc,python3.14,0
same-games: | $(BIN)/python
	$(PIP) build
	rm -rf build/same && $(BIN)/python -m build --sdist --outdir build/same > /dev/null
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], "pytest", sep="\n")' \
		| grep -v -E 'torch|baselines3|sb3|tensorboard' > build/same/needs.txt
	set -e; for each in $(BUILDS); do set -- $$(echo $$each | tr , ' '); echo "$$1 -O$$3 on $$($$2 --version)"; \
		$$2 -m venv --clear build/same/venv; \
		build/same/venv/bin/pip install --quiet --no-compile --requirement build/same/needs.txt; \
		CC=$$1 HEGEMON_OPT_LEVEL=$$3 build/same/venv/bin/pip install --quiet --no-cache-dir --no-deps build/same/*.tar.gz; \
		build/same/venv/bin/python $(PINNED_GAMES); \
	done

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Compiling takes a few minutes. To try an edit at once, run with HEGEMON_INTERPRETED=1.
$(VENV)/engine: pyproject.toml setup.py $(wildcard buildtools/*.*) constraints.txt $(ENGINE) | $(BIN)/python
	$(PIP) setuptools mypy librt
	$(PIP) --no-build-isolation --editable .
	touch $@

# Read from pyproject.toml, since asking pip for the extras would compile the engine again.
$(VENV)/tools: $(VENV)/engine
	$(PIP) $$($(BIN)/python -c 'import tomllib; print(*sum(tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"].values(), []))')
	touch $@
