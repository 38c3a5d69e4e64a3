# The prover: its kernel against values, and that it says no.
check_PROGRAMS += tests/prove/probe
tests_prove_probe_LDADD = libcore.la
TESTS += tests/prove/opcodes.js
EXTRA_DIST += tests/prove/opcodes.js

check_PROGRAMS += tests/prove/kernel_test
TESTS += tests/prove/kernel_test
tests_prove_kernel_test_LDADD = $(UNIT_LIBS)

check_PROGRAMS += tests/prove/links_test
TESTS += tests/prove/links_test tests/prove/command.js
tests_prove_links_test_LDADD = tests/unit/liblifted.la $(UNIT_LIBS)
EXTRA_DIST += tests/prove/command.js

check_PROGRAMS += tests/prove/pairs_test tests/prove/mutation_test
TESTS += tests/prove/pairs_test tests/prove/mutation_test
EXTRA_DIST += tests/prove/pairs.txt
tests_prove_pairs_test_LDADD = $(UNIT_LIBS)
tests_prove_mutation_test_SOURCES = tests/prove/mutation_test.c tests/scalar/generate.c tests/scalar/interpret.c
tests_prove_mutation_test_LDADD = $(UNIT_LIBS)

check_PROGRAMS += tests/prove/memory_test
TESTS += tests/prove/memory_test
EXTRA_DIST += tests/prove/memory_pairs.txt
tests_prove_memory_test_LDADD = $(UNIT_LIBS)
