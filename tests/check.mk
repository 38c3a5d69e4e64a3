# The assembler and the checker.
check_PROGRAMS += tests/unit/assemble_test tests/unit/check_test
TESTS += tests/unit/assemble_test tests/unit/check_test
tests_unit_assemble_test_LDADD = $(UNIT_LIBS)
tests_unit_check_test_LDADD = $(UNIT_LIBS)
