ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/include -D_XOPEN_SOURCE=700 $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread -ffp-contract=off -fno-semantic-interposition

# Each folder's local.mk adds to these.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS) -lm
bin_PROGRAMS =
noinst_PROGRAMS =
EXTRA_PROGRAMS =
check_PROGRAMS =
TESTS =
dist_man_MANS =
dist_pkgdata_DATA =
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap docs NEWS.md

include src/support/local.mk
include src/evm/local.mk
include src/unit/local.mk
include src/asm/local.mk
include src/ir/local.mk
include src/analysis/local.mk
include src/io/local.mk
include src/yul/local.mk
include src/read/local.mk
include src/read/text/local.mk
include src/read/ir/local.mk
include src/lift/local.mk
include src/opt/local.mk
include src/opt/flow/local.mk
include src/opt/scalar/local.mk
include src/opt/memory/local.mk
include src/schedule/local.mk
include src/place/local.mk
include src/emit/local.mk
include src/check/local.mk
include src/expand/local.mk
include src/assemble/local.mk
include src/compile/local.mk
include src/map/local.mk
include src/write/local.mk
include src/api/local.mk
include src/cli/local.mk
include src/solc/local.mk
include src/inspect/local.mk
include tests/local.mk
