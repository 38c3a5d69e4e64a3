# The lifter, and the IR's verifier and dump. Each listing in tests/run/lift has its dump beside it.
LIFT_TESTS = tests/unit/lift_test tests/unit/lift_random_test tests/unit/verify_test
check_PROGRAMS += $(LIFT_TESTS)
TESTS += $(LIFT_TESTS)

check_LTLIBRARIES += tests/unit/liblifted.la
tests_unit_liblifted_la_SOURCES = tests/unit/lifted.c tests/unit/lifted.h
tests_unit_lift_test_LDADD = tests/unit/liblifted.la $(UNIT_LIBS)
tests_unit_lift_random_test_LDADD = tests/unit/liblifted.la $(UNIT_LIBS)
tests_unit_verify_test_LDADD = tests/unit/liblifted.la $(UNIT_LIBS)
