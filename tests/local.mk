# The folders mirror those of src; docs/internals/testing.md describes them.
unit_tests = \
	tests/analysis/analysis_test \
	tests/analysis/safety_test \
	tests/api/api_test \
	tests/assemble/assemble_test \
	tests/check/check_test \
	tests/expand/expand_test \
	tests/ir/ssa_test \
	tests/ir/verify_test \
	tests/lift/lift_random_test \
	tests/lift/lift_test \
	tests/map/outline_test \
	tests/opt/scalar/random_test \
	tests/prove/kernel_test \
	tests/prove/links_test \
	tests/prove/mutation_test \
	tests/prove/pairs_test \
	tests/read/read_test \
	tests/read/text_test \
	tests/schedule/astar_test \
	tests/schedule/schedule_test \
	tests/support/support_test \
	tests/yul/outline_test \
	tests/yul/tree_test

TESTS += $(unit_tests) \
	tests/cli/errors.test \
	tests/cli/expand.test \
	tests/cli/ir.test \
	tests/cli/jobs.test \
	tests/cli/outputs.test \
	tests/cli/shapes.test \
	tests/cli/usage.test \
	tests/cli/writing.test \
	tests/cli/yul.test \
	tests/compile/samples.js \
	tests/ecosystem/amsterdam.js \
	tests/ecosystem/selectors.js \
	tests/ecosystem/traces.js \
	tests/ecosystem/trailer.js \
	tests/ecosystem/verify.js \
	tests/fuzz/fuzz.js \
	tests/fuzz/memory.js \
	tests/fuzz/solidity/fuzz.js \
	tests/fuzz/solidity/via-ir.js \
	tests/harness/oracle-test.js \
	tests/harness/passes \
	tests/harness/run.js \
	tests/layers \
	tests/map/inspect.js \
	tests/map/page.js \
	tests/map/stops.js \
	tests/map/written.js \
	tests/opt/scalar/ranges.js \
	tests/opt/scalar/rules.js \
	tests/prove/command.js \
	tests/prove/faults.js \
	tests/prove/opcodes.js \
	tests/schedule/wide.js \
	tests/solc/drop-in.js \
	tests/solc/forge.js \
	tests/solc/make.js \
	tests/solc/producers.js \
	tests/solc/stock.js \
	tests/yul/depth.js \
	tests/yul/maps.js

check_PROGRAMS += $(unit_tests) tests/opt/scalar/probe tests/prove/probe
check_LTLIBRARIES = tests/harness/libunit.la tests/lift/liblifted.la
tests_harness_libunit_la_SOURCES = tests/harness/unit.c tests/harness/unit.h
tests_lift_liblifted_la_SOURCES = tests/lift/lifted.c tests/lift/lifted.h

# For each program that names no libraries of its own.
LDADD = tests/harness/libunit.la libcore.la $(CUNIT_LIBS)

tests_api_api_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=xmlInitParser
tests_ir_verify_test_LDADD = tests/lift/liblifted.la $(LDADD)
tests_lift_lift_random_test_LDADD = tests/lift/liblifted.la $(LDADD)
tests_lift_lift_test_LDADD = tests/lift/liblifted.la $(LDADD)
tests_opt_scalar_random_test_SOURCES = \
	tests/opt/scalar/generate.c \
	tests/opt/scalar/interpret.c \
	tests/opt/scalar/machine.h \
	tests/opt/scalar/random_test.c
tests_prove_links_test_LDADD = tests/lift/liblifted.la $(LDADD)
tests_prove_mutation_test_SOURCES = \
	tests/prove/mutation_test.c \
	tests/opt/scalar/generate.c \
	tests/opt/scalar/interpret.c
tests_yul_outline_test_SOURCES = \
	tests/yul/outline_test.c \
	tests/yul/reading.c \
	tests/yul/reading.h
tests_yul_tree_test_SOURCES = \
	tests/yul/tree_test.c \
	tests/yul/reading.c \
	tests/yul/reading.h

TEST_LOG_COMPILER = $(srcdir)/tests/cli/run
AM_TESTS_ENVIRONMENT = NODE_PATH='$(abs_builddir)/node_modules'; export NODE_PATH;

EXTRA_DIST += tests package.json package-lock.json eslint.config.js
EXTRA_DIST += samples/Makefile samples/run.js \
	samples/Factory.sol samples/Factory.asm \
	samples/ManyArguments.sol samples/ManyArguments.asm \
	samples/Recursion.sol samples/Recursion.asm \
	samples/TooDeep.sol samples/TooDeep.asm \
	samples/UnsafeAssembly.sol samples/UnsafeAssembly.asm

# Distributing a whole folder also copies what was built in it.
dist-hook:
	cd $(distdir) && rm -f $(check_PROGRAMS) $(EXTRA_PROGRAMS) && \
	    find tests \( -name '*.log' -o -name '*.trs' -o -name '*.o' -o -name '*.lo' -o -name '*.la' \
	        -o -name .deps -o -name .libs -o -name .dirstamp \) -prune -exec rm -rf {} +

# The packages go into the build folder, where NODE_PATH finds them.
NODE_PACKAGES = node_modules/.package-lock.json
check_DATA = $(NODE_PACKAGES)

$(NODE_PACKAGES): $(srcdir)/package-lock.json
	$(AM_V_GEN)test $(srcdir) -ef . || cp -f $(srcdir)/package.json $(srcdir)/package-lock.json .
	$(AM_V_at)npm ci --no-audit --no-fund --ignore-scripts

distclean-local:
	rm -rf node_modules
	test $(srcdir) -ef . || rm -f package.json package-lock.json

# The installed library exports only its API, and the example builds and runs against it.
installcheck-local: installcheck-library
installcheck-library:
	nm -D --defined-only '$(libdir)/libevmspill.so' | grep -cv ' evmspill_' | grep -x 0
	$(CC) $(CFLAGS) -o installed-example '$(docdir)/example.c' \
	    $$(PKG_CONFIG_PATH='$(pkgconfigdir)' $(PKG_CONFIG) --cflags --libs evmspill)
	LD_LIBRARY_PATH='$(libdir)' ./installed-example $(srcdir)/tests/cli/inputs/tiny.asm >installed-example.log
	test "$$(cut -d' ' -f2 installed-example.log)" = \
	    "$$('$(bindir)/evmspill' --runs=1000 $(srcdir)/tests/cli/inputs/tiny.asm)"

CLEANFILES += installed-example installed-example.log
.PHONY: installcheck-library

include tests/fuzz/local.mk
include tests/bench/local.mk
