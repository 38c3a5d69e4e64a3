# The scalar passes: proofs of the rules, transfer functions, and random programs.
check_PROGRAMS += tests/scalar/probe
tests_scalar_probe_LDADD = libcore.la
TESTS += tests/scalar/ranges.js tests/scalar/rules.js
EXTRA_DIST += tests/scalar/common.js tests/scalar/indexed.js tests/scalar/products.js \
	tests/scalar/ranges.js tests/scalar/rules.js tests/scalar/smt.js

check_PROGRAMS += tests/scalar/random_test
TESTS += tests/scalar/random_test
tests_scalar_random_test_SOURCES = \
	tests/scalar/generate.c \
	tests/scalar/interpret.c \
	tests/scalar/machine.h \
	tests/scalar/random_test.c
tests_scalar_random_test_LDADD = $(UNIT_LIBS)
