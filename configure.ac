AC_INIT([evmspill], [0.4.0])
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
# Z3 is loaded at run time, by the name that linking it would record.
AS_IF([test $have_z3 = 1],
      [AC_SEARCH_LIBS([dlopen], [dl])
       saved_libs=$LIBS
       LIBS="$Z3_LIBS $LIBS"
       AC_LINK_IFELSE([AC_LANG_CALL([], [Z3_mk_config])],
           [z3_library=$($OBJDUMP -p conftest$EXEEXT | sed -n 's/^ *NEEDED *libz3/libz3/p')])
       LIBS=$saved_libs
       AC_DEFINE_UNQUOTED([Z3_LIBRARY], ["${z3_library:-libz3.so}"], [What to load for Z3.])])
AC_DEFINE_UNQUOTED([HAVE_Z3], [$have_z3], [1 if the prover has Z3, else 0.])
PKG_CHECK_MODULES([CUNIT], [cunit], [], [AC_MSG_WARN([CUnit is missing; make check needs it])])

AC_CONFIG_FILES([Makefile src/api/evmspill.pc])
AC_OUTPUT
