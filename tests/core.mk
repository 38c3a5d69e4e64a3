# The shared data structures, the analyses and the back end.
CORE_TESTS = tests/unit/support_test tests/unit/analysis_test tests/unit/astar_test \
	tests/unit/schedule_test tests/unit/ssa_test
check_PROGRAMS += $(CORE_TESTS)
TESTS += $(CORE_TESTS) tests/evm/wide.js

tests_unit_support_test_LDADD = $(UNIT_LIBS)
tests_unit_analysis_test_LDADD = $(UNIT_LIBS)
tests_unit_ssa_test_LDADD = $(UNIT_LIBS)
tests_unit_astar_test_LDADD = $(UNIT_LIBS)
tests_unit_schedule_test_LDADD = $(UNIT_LIBS)
