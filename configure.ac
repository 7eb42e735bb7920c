AC_INIT([tierparity], [0.2.0])
AC_CONFIG_SRCDIR([src/tier/table.c])
AC_CONFIG_AUX_DIR([m4/aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

TP_REFUSE_OTHER_SYSTEMS
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AS
AM_PROG_AR
LT_INIT
AC_OPENMP

TP_CHECK_SYSTEM

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors, as CI does])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

# Only Criterion calls the execve of plugin/emulator.c, too late to draw it out of an archive.
AC_SUBST([LINK_EXECVE], [-Wl,-u,execve])

AC_ARG_WITH([criterion],
  [AS_HELP_STRING([--without-criterion], [build tierparity-core, but not the Criterion plugin])],
  [], [with_criterion=$enable_harness])
AS_IF([test "$enable_harness" = no && test "$with_criterion" != no],
  [AC_MSG_ERROR([--with-criterion needs the harness, which --disable-harness leaves out])])
AM_CONDITIONAL([CRITERION], [test "$with_criterion" != no])

PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian: pkg-config)])])

# Elsewhere, pkg-config may well find the build machine's copy.
AS_IF([test $architecture-$glibc = x86_64-yes], [
  TP_REQUIRE([CPUID], [libcpuid], [libcpuid-dev])
  AC_DEFINE([HAVE_CPUID], [1], [libcpuid is installed.])
])

AS_IF([test "$enable_harness" != no], [
  TP_REQUIRE([JANSSON], [jansson], [libjansson-dev])
  TP_REQUIRE([LIBELF], [libelf], [libelf-dev])
  AC_CHECK_HEADER([elfutils/libdw.h], [], [AC_MSG_ERROR([libdw is missing (Debian: libdw-dev)])])
  TP_REQUIRE([XXHASH], [libxxhash], [libxxhash-dev])
  TP_REQUIRE([ZLIB], [zlib], [zlib1g-dev])
  AS_IF([test $architecture = x86_64], [
    AC_CHECK_LIB([Zydis], [ZydisDecoderDecodeFull], [AC_SUBST([ZYDIS_LIBS], [-lZydis])],
      [AC_MSG_ERROR([Zydis 4 is missing (Debian: libzydis-dev)])])
  ])
])

AS_IF([test "$with_criterion" != no], [
  TP_REQUIRE([CRITERION], [criterion >= 2.4.1],
    [libcriterion-dev; or configure with --without-criterion])
  AC_DEFINE_UNQUOTED([TPI_CRITERION_VERSION], ["$($PKG_CONFIG --modversion criterion)"])
  AC_SUBST([CRITERION_LIBDIR], [$($PKG_CONFIG --variable=libdir criterion)])
  AC_SUBST([CRITERION_INCLUDEDIR], [$($PKG_CONFIG --variable=includedir criterion)])
])

# What a program needs beside our static libraries, for pkg-config and CMake.
AC_SUBST([DISPATCH_LIBS], ["$CPUID_LIBS"])
AC_SUBST([HARNESS_LIBS], ["$JANSSON_LIBS $LIBELF_LIBS $ZLIB_LIBS $DISPATCH_LIBS $OPENMP_CFLAGS"])

# Oracles for the tests, peers for the benchmark and libraries for the examples.
TP_OPTIONAL([MPFR], [mpfr])
TP_OPTIONAL([CHECKASM], [checkasm])
TP_OPTIONAL([OPENBLAS], [openblas])
TP_OPTIONAL([VOLK], [volk])
TP_OPTIONAL([SWSCALE], [libswscale libavutil])

# With only static libraries, a plain `pkg-config --libs` has to name what they need.
AS_IF([test "$enable_shared" = no], [AC_SUBST([LIBS_IF_STATIC], ['${static_libs}'])])

AC_CONFIG_FILES([
  Makefile
  tierparity.pc:plugin/tierparity.pc.in
  tierparity-config-version.cmake:m4/cmake/tierparity-config-version.cmake.in
  tierparity-dispatch.pc:src/tier/tierparity-dispatch.pc.in
  tierparity-kernels.pc:src/kernels/tierparity-kernels.pc.in
])
AC_OUTPUT
