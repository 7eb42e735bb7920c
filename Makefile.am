# One non-recursive build. Each folder adds its files to these lists in its own local.am.

ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wundef $(WERROR)
# Enumerators are our integer constants, so they meet doubles.
TYPE_WARNINGS = -Wconversion -Wno-enum-float-conversion -Wsign-conversion -Wdouble-promotion \
	-Wcast-qual -Wwrite-strings

# Each shared library adds about 1.5% to the start of every test, so xxHash and libgcc are built in.
AM_CPPFLAGS = -D_GNU_SOURCE -DXXH_INLINE_ALL -I$(srcdir)/include -I$(srcdir)/src $(CPUID_CFLAGS) \
	$(CRITERION_CFLAGS) $(JANSSON_CFLAGS) $(XXHASH_CFLAGS) $(ZLIB_CFLAGS) $(LIBELF_CFLAGS)
AM_CFLAGS = -std=gnu11 -pthread -fvisibility=hidden -ffp-contract=off $(WARNINGS) $(TYPE_WARNINGS)
LIBRARY_VERSION = -version-info 0:0:0
LIBRARY_LINK = $(LIBRARY_VERSION) -no-undefined

# A test links the objects themselves, so that it can reach hidden symbols.
SUITE_CPP = $(AM_CPPFLAGS) -DTP_TEST_HOOKS -I$(srcdir)/tests
SUITE_C = -std=gnu11 -pthread -ffp-contract=off $(WARNINGS)
SUITE_LIBS = $(LINK_EXECVE) libplugin.la libharness.la $(CRITERION_LIBS) -lm

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = tierparity-dispatch.pc
aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = m4/tierparity.m4
pkginclude_HEADERS =
internalincludedir = $(pkgincludedir)/internal
internalinclude_HEADERS =

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
libharness_la_SOURCES =
libharness_la_LIBADD = $(JANSSON_LIBS) $(LIBELF_LIBS) -lm

bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
TESTS =
CORE_TESTS = tests/cli/each.sh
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
	-rmdir '$(DESTDIR)$(internalincludedir)' '$(DESTDIR)$(pkgincludedir)' '$(DESTDIR)$(pkglibdir)' \
		'$(DESTDIR)$(cmakedir)'

# For release builds.
include src/tier/local.am
include src/fpenv/local.am
include src/arch/local.am
include src/kernels/local.am
include m4/cmake/local.am

if HARNESS
noinst_LTLIBRARIES += libharness.la
include src/base/local.am
include src/os/local.am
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
include src/core/local.am
include src/cli/local.am
endif

if CRITERION
include plugin/local.am
endif

include tests/local.am
include tests/fuzz/local.am
include tests/record/local.am
include tests/bench/local.am
include examples/local.am

# Most tests are Criterion suites. A build without it has those of CORE_TESTS, and one without the
# harness those of RELEASE_TESTS. Each list is a part of TESTS whose scripts need no other program.
RELEASE_TESTS = tests/tier/calls$(EXEEXT) tests/tier/race$(EXEEXT)
if !CRITERION
if HARNESS
REMAINING_TESTS = $(RELEASE_TESTS) $(CORE_TESTS)
else
REMAINING_TESTS = $(RELEASE_TESTS)
endif
REMAINING_COMPILED = $(filter-out %.sh,$(REMAINING_TESTS))
AM_MAKEFLAGS = TESTS='$(REMAINING_TESTS)' check_PROGRAMS='$(REMAINING_COMPILED)' check_LTLIBRARIES=
CHECK_TARGET = check-am
$(CHECK_TARGET): check_PROGRAMS = $(REMAINING_COMPILED)
$(CHECK_TARGET): check_LTLIBRARIES =

dist-hook:
	@echo 'A build without Criterion would leave files out of the release.' >&2; exit 1
endif
