/* Finds what a suite is built for, and starts it on this CPU or on one of qemu's. */
#include "cli/suite.h"

#include "base/arithmetic.h"
#include "cli/command.h"
#include "os/emulation.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <tierparity/internal/baseline.h>
#include <unistd.h>

static const struct {
    Elf64_Half machine;
    tp_tier baseline;
    const char *qemu;
    const char *model_options;
} targets[] = {
    /* Unless told not to check, each worker lists the model's features that qemu leaves out. */
    [TPI_ARCH_X86_64] = {EM_X86_64, TP_TIER_SSE2, "qemu-x86_64", ",check=off"},
    [TPI_ARCH_AARCH64] = {EM_AARCH64, TP_TIER_NEON, "qemu-aarch64", ""},
    /* Unless told the version of V, qemu 7.2 remarks on it at each start. */
    [TPI_ARCH_RISCV64] = {EM_RISCV, TP_TIER_SCALAR, "qemu-riscv64", ",vext_spec=v1.0"},
};

static bool mentions(const char *image, size_t size, const char *text)
{
    return memmem(image, size, text, strlen(text)) != NULL;
}

/* Whether the image uses a sanitizer with shadow memory: ASan, MSan or TSan. The symbols' names are
 * put together at run time, so that a search of this program's own image does not find them. */
static bool has_shadow(const char *image, size_t size)
{
    char name[] = "__?san_init";
    for (const char *sanitizer = "amt"; *sanitizer; sanitizer++) {
        name[2] = *sanitizer;
        if (mentions(image, size, name))
            return true;
    }
    return false;
}

static tp_tier read_compiled_tier(const char *image, size_t size)
{
    tp_tier tier = TP_TIER_COUNT;
    while (--tier > TP_TIER_SCALAR) {
        char note[NAME_MAX];
        const int length = snprintf(note, sizeof note, TPI_BASELINE_NOTE "%s", tp_tier_name(tier));
        if (memmem(image, size, note, (size_t)length + 1))
            break;
    }
    return tier;
}

static void read_loader(const char *image, size_t size, tpi_suite *suite)
{
    const Elf64_Ehdr *const header = (const void *)image;
    Elf64_Phdr segment;
    suite->loader[0] = '\0';
    for (size_t i = 0, at = header->e_phoff; i < header->e_phnum && at <= size - sizeof segment;
         i++, at += sizeof segment) {
        memcpy(&segment, image + at, sizeof segment);
        if (segment.p_type == PT_INTERP && segment.p_offset < size)
            snprintf(suite->loader, sizeof suite->loader, "%.*s",
                     (int)tpi_min(size - segment.p_offset, sizeof suite->loader - 1),
                     image + segment.p_offset);
    }
}

static bool read_image(const char *image, size_t size, tpi_suite *suite)
{
    const Elf64_Ehdr *const header = (const void *)image;
    if (size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) {
        tpi_complain("%s is not a compiled program. If it is libtool's wrapper script, put "
                     "'libtool --mode=execute' in front of tierparity",
                     suite->path);
        return false;
    }
    /* Criterion's workers leave the emulator unless tierparity is linked in. A program that links
     * the static library is known by the emulator variable's name, which the library holds. */
    suite->escapes = mentions(image, size, "libcriterion.so") &&
                     !mentions(image, size, "libtierparity.so") &&
                     !mentions(image, size, TPI_EMULATOR_VARIABLE);
    suite->has_shadow = has_shadow(image, size);
    read_loader(image, size, suite);
    suite->compiled_for = read_compiled_tier(image, size);
    for (tpi_architecture target = TPI_ARCH_X86_64; target < sizeof targets / sizeof *targets;
         target++) {
        suite->architecture = target;
        suite->baseline = targets[target].baseline;
        if (header->e_machine == targets[target].machine)
            return true;
    }
    tpi_complain("%s is built for none of x86-64, AArch64 and riscv64", suite->path);
    return false;
}

bool tpi_open_suite(const char *path, tpi_suite *suite)
{
    struct stat file;
    const int descriptor = access(path, X_OK) == 0 ? open(path, O_RDONLY) : -1;
    if (descriptor < 0 || fstat(descriptor, &file) != 0) {
        tpi_complain("cannot run %s: %s", path, strerror(errno));
        return false;
    }
    const size_t size = (size_t)file.st_size;
    char *const image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (image == MAP_FAILED) {
        tpi_complain("%s is not a program", path);
        return false;
    }
    suite->path = path;
    const bool known = read_image(image, size, suite);
    munmap(image, size);
    return known;
}

static bool is_installed(const char *program)
{
    char name[NAME_MAX];
    char option[] = "--version";
    snprintf(name, sizeof name, "%s", program);
    posix_spawn_file_actions_t silent;
    posix_spawn_file_actions_init(&silent);
    posix_spawn_file_actions_addopen(&silent, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    const int error =
        posix_spawnp(&child, name, &silent, NULL, (char *[]){name, option, NULL}, environ);
    posix_spawn_file_actions_destroy(&silent);
    return !error && waitpid(child, NULL, 0) == child;
}

bool tpi_qemu_is_ready(const tpi_suite *suite)
{
    if (suite->escapes) {
        tpi_complain("%s uses Criterion without tierparity, so its tests would leave the emulator",
                     suite->path);
        return false;
    }
    const char *const qemu = targets[suite->architecture].qemu;
    if (!is_installed(qemu)) {
        tpi_complain("%s is not installed (Debian package: qemu-user)", qemu);
        return false;
    }
    if (suite->has_shadow) {
        tpi_complain("%s is built with ASan, MSan or TSan, whose shadow memory qemu cannot hold",
                     suite->path);
        return false;
    }
    const char *const loader = suite->loader;
    const char *const sysroot = getenv(TPI_SYSROOT_VARIABLE);
    char in_sysroot[PATH_MAX];
    snprintf(in_sysroot, sizeof in_sysroot, "%s%s", sysroot ? sysroot : "", loader);
    if (!*loader || access(in_sysroot, F_OK) == 0 || access(loader, F_OK) == 0)
        return true;
    tpi_complain("%s needs %s: name the folder that holds its libraries with --sysroot",
                 suite->path, in_sysroot);
    return false;
}

bool tpi_set_sysroot(const char *folder)
{
    /* A test may change its directory before it starts a child. */
    char absolute[PATH_MAX];
    if (realpath(folder, absolute) && setenv(TPI_SYSROOT_VARIABLE, absolute, 1) == 0)
        return true;
    tpi_complain("cannot use the sysroot %s: %s", folder, strerror(errno));
    return false;
}

int tpi_exec_suite_under(const char *emulator, const tpi_suite *suite, char *const arguments[])
{
    /* An emulator may search PATH for a name with no slash. */
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", strchr(suite->path, '/') ? "" : "./", suite->path);
    if (setenv(TPI_EMULATOR_VARIABLE, emulator, 1) == 0)
        tpi_exec_emulated(emulator, path, arguments, environ);
    return tpi_complain("cannot start %s: %s", emulator, strerror(errno));
}

int tpi_exec_suite_on(const char *model, const tpi_suite *suite, char *const arguments[])
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-.=_";
    const char *const qemu = targets[suite->architecture].qemu;
    if (!*model || model[strspn(model, plain)])
        return tpi_complain("'%s' is no CPU model; `%s -cpu help` lists them", model, qemu);
    char *command;
    if (asprintf(&command, "%s -cpu %s%s", qemu, model,
                 targets[suite->architecture].model_options) < 0)
        return tpi_complain("out of memory");
    const int status = tpi_exec_suite_under(command, suite, arguments);
    free(command);
    return status;
}
