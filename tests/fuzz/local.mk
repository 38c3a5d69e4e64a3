# The fuzzers; docs/internals/testing.md describes them.

FUZZ_SEED = 1000000
FUZZ_COUNT = 200000
FUZZ_SOLIDITY_COUNT = 5000
FUZZ_SECONDS = 1200
FUZZ_TARGETS = reader compiler

fuzz: evmspill$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/fuzz/fuzz.js --seed=$(FUZZ_SEED) --count=$(FUZZ_COUNT)

fuzz-solidity: evmspill$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/fuzz/solidity/fuzz.js --seed=$(FUZZ_SEED) \
	    --count=$(FUZZ_SOLIDITY_COUNT) $(FUZZ_OPTIONS)

# These need a build with CC=clang and -fsanitize=address,undefined,fuzzer-no-link.
EXTRA_PROGRAMS += tests/fuzz/reader tests/fuzz/compiler
tests_fuzz_reader_LDADD = libcore.la
tests_fuzz_reader_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_compiler_LDADD = libcore.la
tests_fuzz_compiler_LDFLAGS = -fsanitize=fuzzer
CLEANFILES += tests/fuzz/reader tests/fuzz/compiler

fuzz-readers: tests/fuzz/reader$(EXEEXT) tests/fuzz/compiler$(EXEEXT)
	$(MKDIR_P) fuzz-corpus fuzz-failures
	find $(srcdir)/samples $(srcdir)/tests -name '*.asm' -o -name '*.json' | while read -r seed; do \
	    cp -f "$$seed" fuzz-corpus/$$(cksum <"$$seed" | tr ' ' -); done
	for target in $(FUZZ_TARGETS); do \
	    UBSAN_OPTIONS=halt_on_error=1 tests/fuzz/$$target -max_total_time=$(FUZZ_SECONDS) \
	        -max_len=4096 -timeout=20 -artifact_prefix=fuzz-failures/ fuzz-corpus || exit; \
	done

.PHONY: fuzz fuzz-solidity fuzz-readers

EXTRA_PROGRAMS += tests/fuzz/map
tests_fuzz_map_LDADD = libinspect.la libcore.la
tests_fuzz_map_LDFLAGS = -fsanitize=fuzzer
CLEANFILES += tests/fuzz/map

fuzz-map: tests/fuzz/map$(EXEEXT)
	$(MKDIR_P) fuzz-map-corpus fuzz-failures
	cp -f $(srcdir)/tests/map/*.spill.xml fuzz-map-corpus
	UBSAN_OPTIONS=halt_on_error=1 tests/fuzz/map -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	    -artifact_prefix=fuzz-failures/ fuzz-map-corpus

# Fuzzes the reader, and then the whole compiler on what that has found.
EXTRA_PROGRAMS += tests/fuzz/yul
CLEANFILES += tests/fuzz/yul
tests_fuzz_yul_LDADD = libcore.la
tests_fuzz_yul_LDFLAGS = -fsanitize=fuzzer

fuzz-yul: tests/fuzz/yul$(EXEEXT) tests/fuzz/compiler$(EXEEXT)
	$(MKDIR_P) fuzz-yul-corpus fuzz-failures
	cp -f $(srcdir)/tests/yul/programs/*.yul fuzz-yul-corpus
	for target in tests/fuzz/yul tests/fuzz/compiler; do \
	    UBSAN_OPTIONS=halt_on_error=1 $$target -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
	        -timeout=20 -artifact_prefix=fuzz-failures/ fuzz-yul-corpus \
	        $(srcdir)/tests/yul/seeds || exit; \
	done

.PHONY: fuzz-map fuzz-yul

# Puts each fault of tests/prove/faults.txt into a copy of the command.
seeded-faults: evmspill$(EXEEXT) $(NODE_PACKAGES)
	$(AM_TESTS_ENVIRONMENT) CC='$(CC)' \
	    COMPILE_FLAGS='$(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) $(CFLAGS)' \
	    LINK_FLAGS='$(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) $(evmspill_OBJECTS) .libs/libcli.a .libs/libcore.a $(DEPS_LIBS) $(LIBS) -lm' \
	    $(srcdir)/tests/prove/faults.js --run '$(FAULTS)'

.PHONY: seeded-faults
