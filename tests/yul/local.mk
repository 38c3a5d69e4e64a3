check_PROGRAMS += tests/yul/outline_test tests/yul/tree_test
TESTS += tests/yul/outline_test tests/yul/tree_test tests/yul/depth.js tests/yul/maps.js \
	tests/command/yul.test
YUL_TEST_SOURCES = tests/yul/reading.c tests/yul/reading.h
tests_yul_outline_test_SOURCES = tests/yul/outline_test.c $(YUL_TEST_SOURCES)
tests_yul_outline_test_LDADD = $(UNIT_LIBS)
tests_yul_tree_test_SOURCES = tests/yul/tree_test.c $(YUL_TEST_SOURCES)
tests_yul_tree_test_LDADD = $(UNIT_LIBS)

# Fuzzes the reader, and then the whole compiler on what that has found. It needs the build that tests/fuzz.mk describes.
EXTRA_PROGRAMS += tests/yul/fuzzer
EXTRA_DIST += tests/yul/seeds tests/yul/depth.js tests/yul/maps.js
CLEANFILES += tests/yul/fuzzer
tests_yul_fuzzer_LDADD = libcore.la
tests_yul_fuzzer_LDFLAGS = -fsanitize=fuzzer

fuzz-yul: tests/yul/fuzzer$(EXEEXT) tests/fuzz/compiler$(EXEEXT)
	$(MKDIR_P) fuzz-yul-corpus fuzz-failures
	cp -f $(srcdir)/tests/run/yul/*.yul fuzz-yul-corpus
	for target in tests/yul/fuzzer tests/fuzz/compiler; do \
	    UBSAN_OPTIONS=halt_on_error=1 $$target -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
	        -timeout=20 -artifact_prefix=fuzz-failures/ fuzz-yul-corpus \
	        $(srcdir)/tests/yul/seeds || exit; \
	done

.PHONY: fuzz-yul
