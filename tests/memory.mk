# Memory safety, relocation and the passes over memory. Their listings are in tests/run.
check_PROGRAMS += tests/unit/safety_test
tests_unit_safety_test_LDADD = $(UNIT_LIBS)
TESTS += tests/unit/safety_test tests/evm/memory-fuzz.js
