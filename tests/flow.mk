# The passes over control flow and calls. Their listings are in tests/run/flow.
check_PROGRAMS += tests/unit/flow_test
TESTS += tests/unit/flow_test
tests_unit_flow_test_LDADD = tests/unit/liblifted.la $(UNIT_LIBS)
