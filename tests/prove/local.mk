# The prover: its kernel against values, and that it says no.
check_PROGRAMS += tests/prove/probe
tests_prove_probe_LDADD = libcore.la
TESTS += tests/prove/opcodes.js
EXTRA_DIST += tests/prove/opcodes.js

check_PROGRAMS += tests/prove/kernel_test
TESTS += tests/prove/kernel_test
tests_prove_kernel_test_LDADD = $(UNIT_LIBS)
