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
	src/inspect/origin.c \
	src/inspect/origin.h \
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

# The page's modules, each after those whose constants it needs as it loads.
PAGE_MODULES = \
	src/inspect/page/text.js \
	src/inspect/page/dom.js \
	src/inspect/page/data.js \
	src/inspect/page/unit.js \
	src/inspect/page/file.js \
	src/inspect/page/accesses.js \
	src/inspect/page/address.js \
	src/inspect/page/terms.js \
	src/inspect/page/links.js \
	src/inspect/page/overview.js \
	src/inspect/page/values.js \
	src/inspect/page/detail.js \
	src/inspect/page/source.js \
	src/inspect/page/axis.js \
	src/inspect/page/charts.js \
	src/inspect/page/counter.js \
	src/inspect/page/memory.js \
	src/inspect/page/contract.js \
	src/inspect/page/main.js
PAGE_FILES = src/inspect/page/page.css src/inspect/page/page.html
EXTRA_DIST += $(PAGE_FILES) $(PAGE_MODULES)
CLEANFILES += src/inspect/assets.c

# Each file becomes an array that is named after it, and ends with a NUL. The modules become one,
# page_js, by the loss of their imports. So an import takes one line, and no two modules may give
# the same name to things at their top level.
src/inspect/assets.c: $(PAGE_FILES) $(PAGE_MODULES) src/map/spill-map.xsd
	$(AM_V_GEN)$(MKDIR_P) src/inspect && { \
		array() { \
			echo "const unsigned char $$1[] = {"; \
			od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'; \
			echo '0};'; \
		}; \
		echo '#include "inspect/assets.h"'; \
		for file in $(PAGE_FILES) src/map/spill-map.xsd; do \
			array "$$(basename $$file | tr .- __)" <$(srcdir)/$$file; \
		done; \
		(cd $(srcdir) && sed '/^import /d' $(PAGE_MODULES)) | array page_js; \
	} >$@.tmp && mv $@.tmp $@
