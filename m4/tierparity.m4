# TIERPARITY_INIT: finds tierparity for a project that uses Automake.
#
# It sets TIERPARITY_DISPATCH_CFLAGS and TIERPARITY_DISPATCH_LIBS for release builds. For suites it
# sets the conditional HAVE_TIERPARITY, TIERPARITY_CFLAGS, TIERPARITY_LIBS, and
# TIERPARITY_LOG_DRIVER, a LOG_DRIVER with which `make check` shows each tier as a result. For
# suites without Criterion, it sets HAVE_TIERPARITY_CORE, TIERPARITY_CORE_CFLAGS and
# TIERPARITY_CORE_LIBS.

#serial 2
AC_DEFUN([TIERPARITY_INIT], [
  m4_pattern_allow([^AM_TAP_AWK$])
  AC_REQUIRE([AC_PROG_AWK])
  AC_REQUIRE([AM_AUX_DIR_EXPAND])
  AC_REQUIRE_AUX_FILE([tap-driver.sh])
  PKG_CHECK_MODULES([TIERPARITY_DISPATCH], [tierparity-dispatch])
  PKG_CHECK_MODULES([TIERPARITY], [tierparity], [tierparity_found=yes],
    [AC_MSG_WARN([tierparity or Criterion is missing, so the Criterion suites will not be built])])
  AM_CONDITIONAL([HAVE_TIERPARITY], [test "$tierparity_found" = yes])
  PKG_CHECK_MODULES([TIERPARITY_CORE], [tierparity-core], [tierparity_found=yes],
    [tierparity_found=no])
  AM_CONDITIONAL([HAVE_TIERPARITY_CORE], [test "$tierparity_found" = yes])
  AC_SUBST([TIERPARITY_LOG_DRIVER],
    ["env TIERPARITY_OUTPUTS=tap:- AM_TAP_AWK='\$(AWK)' \$(SHELL) '$am_aux_dir/tap-driver.sh'"])
])
