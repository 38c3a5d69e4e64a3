bin_PROGRAMS += evmspill-solc
dist_man_MANS += man/evmspill-solc.1
dist_completion_DATA += src/cli/completion/evmspill-solc
dist_pkgdata_DATA += src/solc/evmspill.mk

evmspill_solc_LDADD = libcli.la libcore.la
evmspill_solc_SOURCES = \
	src/solc/answer.c \
	src/solc/answer.h \
	src/solc/diagnostic.c \
	src/solc/diagnostic.h \
	src/solc/extract.c \
	src/solc/extract.h \
	src/solc/main.c \
	src/solc/process.c \
	src/solc/process.h \
	src/solc/producer.c \
	src/solc/producer.h \
	src/solc/project.c \
	src/solc/project.h \
	src/solc/request.c \
	src/solc/request.h \
	src/solc/selection.c \
	src/solc/selection.h
