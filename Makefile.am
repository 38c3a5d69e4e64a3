ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/include -D_XOPEN_SOURCE=700 $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread -ffp-contract=off -fno-semantic-interposition

# Each folder's local.mk adds to these.
noinst_LTLIBRARIES =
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

include src/local.mk
include src/api/local.mk
include src/cli/local.mk
include src/solc/local.mk
include src/inspect/local.mk
include tests/local.mk
