# The spill map and evmspill-map.
check_PROGRAMS += tests/unit/outline_test
TESTS += tests/unit/outline_test
tests_unit_outline_test_LDADD = $(UNIT_LIBS)

TESTS += tests/map/written.js tests/map/stops.js tests/map/inspect.js tests/map/page.js
EXTRA_DIST += tests/map

bench-map: evmspill-map$(EXEEXT) tests/bench/measure$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/map/scaling.js

# A libFuzzer target, for the same build as those of tests/fuzz.mk.
EXTRA_PROGRAMS += tests/fuzz/map
tests_fuzz_map_LDADD = libinspect.la libcore.la
tests_fuzz_map_LDFLAGS = -fsanitize=fuzzer
CLEANFILES += tests/fuzz/map

fuzz-map: tests/fuzz/map$(EXEEXT)
	$(MKDIR_P) fuzz-map-corpus fuzz-failures
	cp -f $(srcdir)/tests/map/*.spill.xml fuzz-map-corpus
	UBSAN_OPTIONS=halt_on_error=1 tests/fuzz/map -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	    -artifact_prefix=fuzz-failures/ fuzz-map-corpus

.PHONY: bench-map fuzz-map
