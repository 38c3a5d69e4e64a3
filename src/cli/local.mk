# What the commands share. They link the core statically, so they run from anywhere.
noinst_LTLIBRARIES += libcli.la
libcli_la_SOURCES = \
	src/cli/arguments.c \
	src/cli/arguments.h \
	src/cli/terminal.c \
	src/cli/terminal.h

bin_PROGRAMS += evmspill
evmspill_SOURCES = src/cli/main.c
evmspill_LDADD = libcli.la libcore.la

dist_man_MANS += man/evmspill.1
dist_completion_DATA += src/cli/completion/evmspill
