check_LTLIBRARIES = tests/unit/libunit.la
tests_unit_libunit_la_SOURCES = tests/unit/unit.c tests/unit/unit.h
UNIT_LIBS = tests/unit/libunit.la libcore.la $(CUNIT_LIBS)
AM_TESTS_ENVIRONMENT = NODE_PATH='$(abs_builddir)/node_modules'; export NODE_PATH;
TESTS += tests/layers tests/opt/run
EXTRA_DIST += tests/bench tests/layers tests/opt

include tests/core.mk
include tests/front.mk
include tests/text.mk
include tests/lift.mk
include tests/scalar.mk
include tests/memory.mk
include tests/check.mk
include tests/map.mk
include tests/solc.mk
include tests/fuzz.mk
include tests/bench.mk
include tests/prove/local.mk
include tests/ecosystem/local.mk
include tests/yul/local.mk

# Distributing a whole folder also copies what was built in it.
dist-hook:
	cd $(distdir) && rm -f $(check_PROGRAMS) $(EXTRA_PROGRAMS) && \
	    find tests \( -name '*.log' -o -name '*.trs' -o -name '*.o' -o -name '*.lo' -o -name '*.la' \
	        -o -name .deps -o -name .libs -o -name .dirstamp \) -prune -exec rm -rf {} +
