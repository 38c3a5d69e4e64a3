AC_INIT([evmspill], [0.1.0])
AC_CONFIG_SRCDIR([src/ir/ir.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static pic-only])

PKG_CHECK_MODULES([DEPS], [libxml-2.0 yajl gmp nettle])
PKG_CHECK_MODULES([CUNIT], [cunit], [], [AC_MSG_WARN([CUnit is missing; make check needs it])])

AC_CONFIG_FILES([Makefile src/api/evmspill.pc])
AC_OUTPUT
