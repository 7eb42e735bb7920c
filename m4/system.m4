# Finds out what can be built for the host.

# TP_COMPILES_FOR(CONDITION, IF-TRUE, IF-FALSE): asks the preprocessor, since an option such as -m32
# can make the host's name wrong.
AC_DEFUN([TP_COMPILES_FOR], [AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <limits.h>
#if !($1)
#error
#endif
int variable;]])], [$2], [$3])])

# TP_REFUSE_OTHER_SYSTEMS: comes before the search for a compiler, whose failure would say less.
AC_DEFUN([TP_REFUSE_OTHER_SYSTEMS], [
AC_REQUIRE([AC_CANONICAL_HOST])
AS_CASE([$host_cpu-$host_os], [*-linux*|x86_64-mingw*], [],
  [AC_MSG_ERROR([tierparity does not support $host_os on $host_cpu. It needs Linux, or for the release libraries alone, mingw-w64 on x86-64.])])
])

# TP_CHECK_SYSTEM: sets `architecture` to a folder of src/arch, and `enable_harness` and `glibc` to
# yes or no. Each has Automake conditionals.
AC_DEFUN([TP_CHECK_SYSTEM], [
AC_MSG_CHECKING([the architecture])
architecture=generic
TP_COMPILES_FOR([defined __x86_64__], [architecture=x86_64])
TP_COMPILES_FOR([defined __aarch64__], [architecture=aarch64])
TP_COMPILES_FOR([defined __riscv && defined __LP64__], [architecture=riscv64])
AC_MSG_RESULT([$architecture])
AM_CONDITIONAL([X86_64], [test $architecture = x86_64])
AM_CONDITIONAL([AARCH64], [test $architecture = aarch64])
AM_CONDITIONAL([RISCV64], [test $architecture = riscv64])
AM_CONDITIONAL([GENERIC], [test $architecture = generic])

TP_COMPILES_FOR([defined __GLIBC__], [glibc=yes], [glibc=no])
AM_CONDITIONAL([GLIBC], [test $glibc = yes])
AM_CONDITIONAL([CPUID_MASK], [test $architecture-$glibc = x86_64-yes])

AC_ARG_ENABLE([harness],
  [AS_HELP_STRING([--disable-harness], [build only the dispatcher and the kernels, for release builds])])
TP_COMPILES_FOR([defined __linux__ && defined __LP64__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !defined __ANDROID__ && !defined __UCLIBC__],
  [has_harness=yes], [has_harness=no])
AS_IF([test $architecture = generic], [has_harness=no])
harness_needs="the harness needs Linux with glibc or musl on x86-64, AArch64 or riscv64, not $host"
AS_CASE([$has_harness-$enable_harness],
  [no-yes], [AC_MSG_ERROR([$harness_needs])],
  [no-], [AC_MSG_WARN([$harness_needs. Only the dispatcher and the kernels will be built.])])
: "${enable_harness:=$has_harness}"
AM_CONDITIONAL([HARNESS], [test "$enable_harness" != no])

# The x87 unit rounds twice, so the kernels need SSE2 on 32-bit x86 too.
TP_COMPILES_FOR([defined __x86_64__ || defined __i386__], [AC_SUBST([FPMATH_CFLAGS], ["-msse2 -mfpmath=sse"])])

# On Windows, gcc aligns the stack to 16 bytes, but spills AVX registers as if it had aligned more.
TP_COMPILES_FOR([defined _WIN64 && !defined __clang__], [AC_SUBST([AVX_CFLAGS], [-Wa,-muse-unaligned-vector-move])])
])
