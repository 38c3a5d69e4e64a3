bin_PROGRAMS += evmspill-solc
dist_man_MANS += man/evmspill-solc.1
dist_completion_DATA += src/cli/completion/evmspill-solc
dist_pkgdata_DATA += src/solc/evmspill.mk

evmspill_solc_LDADD = libcli.la libcore.la
evmspill_solc_SOURCES = \
	src/solc/abi.c \
	src/solc/abi.h \
	src/solc/answer.c \
	src/solc/answer.h \
	src/solc/bypass.c \
	src/solc/bypass.h \
	src/solc/compare.c \
	src/solc/compare.h \
	src/solc/diagnostic.c \
	src/solc/diagnostic.h \
	src/solc/extract.c \
	src/solc/extract.h \
	src/solc/foundry_cache.c \
	src/solc/foundry_cache.h \
	src/solc/indent.c \
	src/solc/indent.h \
	src/solc/ipfs.c \
	src/solc/ipfs.h \
	src/solc/main.c \
	src/solc/maps.c \
	src/solc/maps.h \
	src/solc/metadata.c \
	src/solc/metadata.h \
	src/solc/process.c \
	src/solc/process.h \
	src/solc/producer.c \
	src/solc/producer.h \
	src/solc/project.c \
	src/solc/project.h \
	src/solc/request.c \
	src/solc/request.h \
	src/solc/search.c \
	src/solc/search.h \
	src/solc/selection.c \
	src/solc/selection.h \
	src/solc/verify.c \
	src/solc/verify.h \
	src/solc/version.c \
	src/solc/version.h

EXTRA_DIST += src/solc/soljson.js
BUILT_SOURCES += src/solc/soljson.inc
CLEANFILES += src/solc/soljson.inc

# The script as the elements of an array that ends with a NUL.
src/solc/soljson.inc: src/solc/soljson.js
	$(AM_V_GEN)$(MKDIR_P) src/solc && { \
		od -An -v -tu1 $(srcdir)/src/solc/soljson.js | sed 's/[0-9][0-9]*/&,/g'; echo 0; \
	} >$@.tmp && mv $@.tmp $@
