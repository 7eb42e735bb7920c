# Runs clang-tidy on each C file. Read after the build's Makefile, for its flags.

TIDY_TARGETS = $(addprefix tidy/,$(shell git -C $(srcdir) ls-files '*.c'))
PATH_MACROS = TPI_MODULE_FOLDER REPORT_TESTS KEPT_INPUTS SAMPLE MODULE
TIDY_FLAGS = $(DEFS) $(SUITE_CPP) $(PATH_MACROS:%=-D%='"path"') -std=gnu11 -fopenmp -w
HOST_FLAGS = $(OPENBLAS_CFLAGS) $(VOLK_CFLAGS) $(SWSCALE_CFLAGS) $(CHECKASM_CFLAGS) \
	$(shell pkg-config --cflags pixman-1) -march=icelake-server
IS_ARM = $(findstring neon,$*)$(findstring sve,$*)$(findstring aarch64,$*)
ARM_FLAGS = --target=aarch64-linux-gnu --sysroot=sysroot -march=armv8.6-a+sve2
IS_RISCV = $(findstring riscv64,$*)$(findstring rvv,$*)
RISCV_FLAGS = --target=riscv64-linux-gnu --sysroot=sysroot-riscv64

.PHONY: tidy $(TIDY_TARGETS)
tidy: $(TIDY_TARGETS)
$(TIDY_TARGETS): tidy/%:
	@clang-tidy --quiet $(srcdir)/$* -- $(TIDY_FLAGS) -fno-caret-diagnostics \
		$(if $(IS_ARM),$(ARM_FLAGS),$(if $(IS_RISCV),$(RISCV_FLAGS),$(HOST_FLAGS)))
