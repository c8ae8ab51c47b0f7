# Every target installs what it is missing: Debian packages, and Python packages in .venv.

export PYTHON ?= python3
BIN := .venv/bin
CPP_FILES = $(shell git ls-files '*.cpp' '*.hpp')

.PHONY: fuzz fuzzers random-moves
.PHONY: demo test sanitize lint format bench peers packages-check module packages lint-packages clean

demo: module
	@$(BIN)/pierule balance 'hex(size=7)' --effort 0.4 --seed 1

test: build/release/build.ninja
	@tools/install-packages test
	cmake --build --preset release
	ctest --preset release --parallel 2
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The C++ tests again: under ASan and UBSan, and the threaded ones under TSan.
sanitize: packages
	cmake --preset debug
	cmake --build --preset debug
	ctest --preset debug --parallel 2
	cmake --preset tsan
	cmake --build --preset tsan --target test_search
	ctest --preset tsan --parallel 2 --tests-regex search

SECONDS = 60
TARGETS = games bots fen moves typed records lists sgf pgn psq trmph books variants tournaments gtp commands answers models
fuzz: fuzzers
	for target in $(TARGETS); do tests/fuzz/run $$target $(SECONDS) || exit; done

fuzzers: .venv/installed
	@tools/install-packages fuzz
	SKBUILD_WHEEL_CMAKE=false $(BIN)/pip install --quiet --editable '.[fuzz]'
	cmake --preset debug -DPIERULE_PYTHON=ON -DPython_EXECUTABLE="$(CURDIR)/$(BIN)/python"
	cmake --build --preset debug --target _core fuzz_bots fuzz_fen fuzz_games fuzz_moves

MOVES = 10000000
random-moves: packages
	cmake --preset debug
	cmake --build --preset debug --target random_moves
	build/debug/tests/fuzz/random_moves $(MOVES)

lint: lint-packages build/release/build.ninja
	@clang-format-19 --dry-run --Werror $(CPP_FILES)
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	run-clang-tidy-22 -quiet -p build/release

format: lint-packages .venv/installed
	@clang-format-19 -i $(CPP_FILES)
	$(BIN)/ruff format

bench: build/release/build.ninja
	cmake --build --preset release
	for program in build/release/bench/bench_*; do $$program || exit; done

peers: module
	@tools/install-packages peers
	SKBUILD_WHEEL_CMAKE=false $(BIN)/pip install --quiet --editable '.[peers]'
	$(BIN)/python bench/peers/speed.py
	cmake --build --preset release --target bench_network
	$(BIN)/python bench/peers/networks.py build/release/bench/bench_network

packages-check: packages
	tools/check-packages

module: build/release/build.ninja
	@cmake --build --preset release --target _core

build/release/build.ninja: .venv/installed
	cmake --preset release -DPIERULE_PYTHON=ON -DPython_EXECUTABLE="$(CURDIR)/$(BIN)/python"

# The package is installed where it lies, and the CMake build puts its native module beside it.
.venv/installed: pyproject.toml | packages
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "pierule needs Python 3.11 or later: name one with make PYTHON=...")'
	$(PYTHON) -m venv .venv
	SKBUILD_WHEEL_CMAKE=false $(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

packages:
	@tools/install-packages build

lint-packages:
	@tools/install-packages lint

clean:
	rm -rf build .venv bindings/pierule/_core.*.so
