# Benchmarks of compile time. BENCH_FLAGS goes to the script, whose head gives its options.
EXTRA_PROGRAMS += tests/bench/measure
CLEANFILES += tests/bench/measure
tests_bench_measure_LDADD =

bench: evmspill$(EXEEXT) tests/bench/measure$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/bench/speed.js $(BENCH_FLAGS)

bench-scaling: evmspill$(EXEEXT) tests/bench/measure$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/bench/scaling.js $(BENCH_FLAGS)

.PHONY: bench bench-scaling

bench-map: evmspill-map$(EXEEXT) tests/bench/measure$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/bench/map.js

.PHONY: bench-map
