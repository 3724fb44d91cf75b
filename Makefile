# Dune does the building. These targets first install what it needs (scripts/setup).

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^(version \(.*\))/\1/p' dune-project)
SUITES = dune build --force --no-print-directory @default @runtest

.PHONY: all demo test test-all test-oracle test-gc test-valgrind lint doc bench install uninstall dist clean
.NOTPARALLEL:

all: setup-build
	dune build

demo: setup-demo
	dune exec examples/kaleidoscope/kaleidoscope.exe examples/kaleidoscope/mandelbrot.ks

test: setup-test
	@scripts/tally $(SUITES)

# The suites with LLVM's value handles watching every value, as an oracle for the handle table.
test-oracle: setup-test
	@LLVM_OCAML_ORACLE=1 scripts/tally $(SUITES)

# The suites on OCaml's debug runtime, collecting all the time.
test-gc: setup-test
	@dune build --profile debug-runtime
	@OCAMLRUNPARAM=s=256,v=0 scripts/tally $(SUITES) --profile debug-runtime

# ONLY="api orc" chooses suites.
test-valgrind: setup-test-all
	@dune build $(or $(ONLY:%=@tests/%/all),@tests/all)
	@scripts/tally scripts/valgrind $(ONLY)

test-all: setup-test-all test-oracle test-gc test-valgrind
	@scripts/tally $(SUITES) @slow

lint: setup-lint
	scripts/lint

doc: setup-doc
	scripts/doc

bench: setup-bench
	bench/run

install: setup-build
	dune build @install
	dune install --prefix "$(PREFIX)" --libdir "$(PREFIX)/lib"

uninstall:
	dune uninstall --prefix "$(PREFIX)" --libdir "$(PREFIX)/lib"

dist:
	scripts/dist llvm-$(VERSION)

clean:
	rm -rf _build target llvm-$(VERSION).tar.gz

setup-%:
	@scripts/setup $*
