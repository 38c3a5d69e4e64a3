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
AC_ARG_WITH([z3], [AS_HELP_STRING([--without-z3], [build without the solver that --prove needs])])
have_z3=0
AS_IF([test "$with_z3" != no],
      [PKG_CHECK_MODULES([Z3], [z3], [have_z3=1],
          [AS_IF([test "$with_z3" = yes], [AC_MSG_ERROR([Z3 is missing])],
                 [AC_MSG_WARN([Z3 is missing; --prove needs it])])])])
DEPS_CFLAGS="$DEPS_CFLAGS $Z3_CFLAGS"
DEPS_LIBS="$DEPS_LIBS $Z3_LIBS"
AC_DEFINE_UNQUOTED([HAVE_Z3], [$have_z3], [1 if the prover has Z3, else 0.])
PKG_CHECK_MODULES([CUNIT], [cunit], [], [AC_MSG_WARN([CUnit is missing; make check needs it])])

AC_CONFIG_FILES([Makefile src/api/evmspill.pc])
AC_OUTPUT
