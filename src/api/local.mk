libcore_la_SOURCES = src/api/evmspill.c
include_HEADERS = include/evmspill.h

lib_LTLIBRARIES = libevmspill.la
libevmspill_la_SOURCES =
libevmspill_la_LIBADD = libcore.la
libevmspill_la_LDFLAGS = -version-info 1:0:1 -export-symbols-regex '^evmspill_'

pkgconfigdir = $(libdir)/pkgconfig
nodist_pkgconfig_DATA = src/api/evmspill.pc

dist_man_MANS += man/evmspill.3
dist_doc_DATA = src/api/example.c
