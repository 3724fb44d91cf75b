# Dune does the building. These targets first install what it needs (scripts/setup).

VERSION := $(shell sed -n 's/^(version \(.*\))/\1/p' dune-project)

BUILT = $(or $(DUNE_BUILD_DIR),_build)/default
SUITES = dune build --force @@default @runtest tests/install/main.exe
# These make a release, which needs git's list of files.
INSTALL_SUITE = $(if $(wildcard .git),'$(BUILT)/tests/install/main.exe')

# With no PREFIX, the libraries go in opam's switch, or else beside OCaml's own: Debian's dune looks nowhere else.
LIBDIR = $(if $(PREFIX),$(PREFIX)/lib,$(shell ocamlfind printconf $(if $(OPAM_SWITCH_PREFIX),destdir,stdlib)))
DESTINATION = --prefix "$(or $(PREFIX),$(OPAM_SWITCH_PREFIX),/usr/local)" --libdir "$(LIBDIR)"

.PHONY: all demo test test-all test-ocaml5 test-oracle test-gc test-jemalloc test-valgrind lint doc bench packages
.PHONY: test-slow test-ocaml4.14 test-llvm19 test-llvm20 test-llvm21 test-llvm22 test-llvm23 test-aarch64 check-macos
.PHONY: install uninstall dist clean
.NOTPARALLEL:

all: setup-build
	dune build

demo: setup-demo
	dune exec examples/kaleidoscope/kaleidoscope.exe examples/kaleidoscope/mandelbrot.ks

test: setup-test
	@scripts/tally '$(SUITES)' $(INSTALL_SUITE)

# The two groups take about as long. Two dunes cannot share a build folder, so only the first may build in the main one.
FIRST_GROUP = test-slow test-oracle test-jemalloc test-valgrind test-gc
SECOND_GROUP = test-llvm19 test-llvm20 test-llvm21 test-llvm23 test-aarch64 check-macos test-ocaml5 test-ocaml4.14
test-all: setup-aarch64 setup-llvm-19 setup-test-all all
	@scripts/with-gold scripts/together '$(MAKE) -k --assume-old=all $(SECOND_GROUP)' '$(MAKE) -k $(FIRST_GROUP)'

# `make test` with the tests that it leaves out for their time.
test-slow: setup-test-all
	@LLVM_OCAML_TEST_SLOW=1 scripts/tally '$(SUITES) @slow' $(INSTALL_SUITE)

test-ocaml5: OCAML = 5.3
test-ocaml4.14: OCAML = 4.14
test-ocaml5 test-ocaml4.14: setup-test all
	@LLVM_OCAML_PREBUILT="$(abspath $(BUILT))" scripts/with-ocaml $(OCAML) $(MAKE) --no-print-directory test

test-llvm19 test-llvm20 test-llvm21 test-llvm22 test-llvm23: test-llvm%:
	@scripts/with-llvm $* $(MAKE) --no-print-directory test

# The suites with LLVM's value handles watching every value, as an oracle for the handle table.
test-oracle: setup-test
	@LLVM_OCAML_ORACLE=1 scripts/tally '$(SUITES)'

# The suites on OCaml's debug runtime, collecting all the time.
test-gc: setup-test all
	@export LLVM_OCAML_PREBUILT="$(abspath $(BUILT))" DUNE_BUILD_DIR=_build-debug-runtime && \
	  dune build --profile debug-runtime && OCAMLRUNPARAM=s=256,v=0 scripts/tally '$(SUITES) --profile debug-runtime'

# The suites on an allocator that packs small objects more tightly than glibc's, and reuses them in another order.
test-jemalloc: setup-test-all all
	@LD_PRELOAD=libjemalloc.so.2 scripts/tally '$(SUITES)'

# ONLY="api orc" chooses suites.
test-valgrind: setup-test-all
	@dune build @@default @tests/all
	@scripts/tally 'scripts/valgrind $(ONLY)'

# The suites, built for AArch64 and run under qemu. ONLY="api orc" chooses some.
test-aarch64: setup-aarch64
	@scripts/aarch64/test $(ONLY)

# Compiles and links the stubs for macOS, where nothing has been run.
check-macos: setup-test
	scripts/macos/check

lint: setup-lint
	scripts/lint

doc: setup-doc
	scripts/doc

bench: setup-bench
	bench/run

packages: setup-build
	dune build @install

# Under sudo there is seldom a cargo on the path, so it installs what `make` has built.
install: $(if $(SUDO_USER),,packages)
	dune install $(DESTINATION)

uninstall:
	dune uninstall $(DESTINATION)

dist:
	scripts/dist llvm-$(VERSION)

clean:
	rm -rf _build _build-* target llvm-$(VERSION).tar.gz

setup-%:
	@scripts/setup $*
