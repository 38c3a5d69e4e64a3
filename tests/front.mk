# The JSON readers, the expander, the public API, and transcripts of the command (see tests/command/run).
check_PROGRAMS += tests/unit/api_test tests/unit/expand_test tests/unit/read_test
tests_unit_api_test_LDADD = $(UNIT_LIBS)
tests_unit_api_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=xmlInitParser
tests_unit_expand_test_LDADD = $(UNIT_LIBS)
tests_unit_read_test_LDADD = $(UNIT_LIBS)

TEST_LOG_COMPILER = $(srcdir)/tests/command/run
EXTRA_DIST += tests/command
TESTS += \
	tests/command/errors.test \
	tests/command/expand.test \
	tests/command/ir.test \
	tests/command/jobs.test \
	tests/command/outputs.test \
	tests/command/shapes.test \
	tests/command/usage.test \
	tests/command/writing.test \
	tests/unit/api_test \
	tests/unit/expand_test \
	tests/unit/read_test

# The installed library exports only its API, and the example builds and runs against it.
installcheck-local: installcheck-library
installcheck-library:
	nm -D --defined-only '$(libdir)/libevmspill.so' | grep -cv ' evmspill_' | grep -x 0
	$(CC) $(CFLAGS) -o installed-example '$(docdir)/example.c' \
	    $$(PKG_CONFIG_PATH='$(pkgconfigdir)' $(PKG_CONFIG) --cflags --libs evmspill)
	LD_LIBRARY_PATH='$(libdir)' ./installed-example $(srcdir)/tests/command/inputs/tiny.asm >installed-example.log
	test "$$(cut -d' ' -f2 installed-example.log)" = \
	    "$$('$(bindir)/evmspill' --runs=1000 $(srcdir)/tests/command/inputs/tiny.asm)"

CLEANFILES += installed-example installed-example.log
.PHONY: installcheck-library
