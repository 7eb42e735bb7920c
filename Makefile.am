# One non-recursive build. Each folder adds its files to these lists in its own local.am.

ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wundef $(WERROR)
TYPE_WARNINGS = -Wconversion -Wsign-conversion -Wdouble-promotion -Wcast-qual -Wwrite-strings

# Each shared library adds about 1.5% to the start of every test, so xxHash and libgcc are built in.
AM_CPPFLAGS = -D_GNU_SOURCE -DXXH_INLINE_ALL -I$(srcdir)/include -I$(srcdir)/src $(CPUID_CFLAGS) \
	$(CRITERION_CFLAGS) $(JANSSON_CFLAGS) $(XXHASH_CFLAGS) $(ZLIB_CFLAGS) $(LIBELF_CFLAGS)
AM_CFLAGS = -std=gnu11 -pthread -fvisibility=hidden -ffp-contract=off $(WARNINGS) $(TYPE_WARNINGS)
LIBRARY_LINK = -version-info 0:0:0 -no-undefined

# A test links the objects themselves, so that it can reach hidden symbols.
SUITE_CPP = $(AM_CPPFLAGS) -DTP_TEST_HOOKS -I$(srcdir)/tests
SUITE_C = -std=gnu11 -pthread -ffp-contract=off $(WARNINGS)
SUITE_LIBS = $(LINK_EXECVE) libplugin.la libharness.la $(CRITERION_LIBS) -lm

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = tierparity.pc tierparity-dispatch.pc
aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = m4/tierparity.m4
pkginclude_HEADERS =
internalincludedir = $(pkgincludedir)/internal
internalinclude_HEADERS =

noinst_LTLIBRARIES = libharness.la
libharness_la_SOURCES =
libharness_la_LIBADD = $(JANSSON_LIBS) $(LIBELF_LIBS) -lm

lib_LTLIBRARIES = libtierparity.la
libtierparity_la_SOURCES =
libtierparity_la_LIBADD = libharness.la $(CRITERION_LIBS)
libtierparity_la_LDFLAGS = $(LIBRARY_LINK) -static-libgcc -export-symbols-regex '^(tp_|execve$$)'

bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
TESTS =
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export srcdir='$(abs_srcdir)' builddir='$(abs_builddir)' CC='$(CC)' \
	CXX='$(CXX)';
BENCHMARKS =
EXTRA_PROGRAMS = $(BENCHMARKS)
EXTRA_DIST = LICENSE docs/architecture.md docs/dispatcher.md docs/from-checkasm.md \
	docs/performance.md docs/writing-tests.md
CLEANFILES = $(BENCHMARKS)

uninstall-hook:
	-rmdir '$(DESTDIR)$(internalincludedir)' '$(DESTDIR)$(pkgincludedir)' '$(DESTDIR)$(pkglibdir)'

include src/base/local.am
include src/os/local.am
include src/tier/local.am
include src/fpenv/local.am
include src/arch/local.am
include src/compare/local.am
include src/corpus/local.am
include src/case/local.am
include src/side/local.am
include src/judge/local.am
include src/result/local.am
include src/source/local.am
include src/explain/local.am
include src/engine/local.am
include src/report/local.am
include src/kernels/local.am
include src/cli/local.am
include plugin/local.am
include tests/local.am
include tests/fuzz/local.am
include tests/record/local.am
include tests/bench/local.am
include examples/local.am
