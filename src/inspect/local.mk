bin_PROGRAMS += evmspill-map
dist_man_MANS += man/evmspill-map.1 man/evmspill-map.5
dist_completion_DATA += src/cli/completion/evmspill-map

# All of the command but its main(), which the tests and the fuzzer link too.
noinst_LTLIBRARIES += libinspect.la
libinspect_la_SOURCES = \
	src/inspect/account.c \
	src/inspect/account.h \
	src/inspect/advice.c \
	src/inspect/advice.h \
	src/inspect/assets.h \
	src/inspect/at.c \
	src/inspect/audit.c \
	src/inspect/audit.h \
	src/inspect/calls.c \
	src/inspect/calls.h \
	src/inspect/catalogue.c \
	src/inspect/catalogue.h \
	src/inspect/check.c \
	src/inspect/commands.c \
	src/inspect/commands.h \
	src/inspect/diff.c \
	src/inspect/facts.c \
	src/inspect/facts.h \
	src/inspect/html.c \
	src/inspect/listing.c \
	src/inspect/listing.h \
	src/inspect/read.c \
	src/inspect/read.h \
	src/inspect/references.c \
	src/inspect/references.h \
	src/inspect/screen.c \
	src/inspect/screen.h \
	src/inspect/show.c \
	src/inspect/summary.c \
	src/inspect/wording.c \
	src/inspect/wording.h
nodist_libinspect_la_SOURCES = src/inspect/assets.c

evmspill_map_SOURCES = src/inspect/main.c
evmspill_map_LDADD = libinspect.la libcli.la libcore.la

PAGE_FILES = src/inspect/page/page.css src/inspect/page/page.html src/inspect/page/page.js
EXTRA_DIST += $(PAGE_FILES)
CLEANFILES += src/inspect/assets.c

# Each file becomes an array that is named after it, and ends with a NUL.
src/inspect/assets.c: $(PAGE_FILES) src/map/spill-map.xsd
	$(AM_V_GEN)$(MKDIR_P) src/inspect && { \
		echo '#include "inspect/assets.h"'; \
		for file in $(PAGE_FILES) src/map/spill-map.xsd; do \
			echo "const unsigned char $$(basename $$file | tr .- __)[] = {"; \
			od -An -v -tu1 $(srcdir)/$$file | sed 's/[0-9][0-9]*/&,/g'; \
			echo '0};'; \
		done; \
	} >$@.tmp && mv $@.tmp $@
