AM_CFLAGS = -ffp-contract=off

bin_PROGRAMS = gain
gain_SOURCES = ../library/main.c ../library/gain.c
gain_CPPFLAGS = $(TIERPARITY_DISPATCH_CFLAGS)
gain_LDADD = $(TIERPARITY_DISPATCH_LIBS)

check_PROGRAMS =
TESTS = $(check_PROGRAMS)
LOG_DRIVER = $(TIERPARITY_LOG_DRIVER)

# A suite compiles the kernels again, with the test hooks. A project needs one of these two.
if HAVE_TIERPARITY
check_PROGRAMS += suite
suite_SOURCES = ../library/test.c ../library/gain.c
suite_CPPFLAGS = $(TIERPARITY_CFLAGS)
suite_LDADD = $(TIERPARITY_LIBS)
endif

if HAVE_TIERPARITY_CORE
check_PROGRAMS += core_suite
core_suite_SOURCES = ../library/test.c ../library/gain.c
core_suite_CPPFLAGS = $(TIERPARITY_CORE_CFLAGS)
core_suite_LDADD = $(TIERPARITY_CORE_LIBS)
endif
