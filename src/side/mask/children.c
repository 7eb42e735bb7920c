/* Logs each program that a masked process executes and that the mask will not reach.
 *
 * This runs between vfork and exec, so it allocates nothing and changes no variable. */
#include "side/mask/children.h"

#include "os/patch.h"
#include "side/mask/features.h"
#include "side/mask/reach.h"
#include "side/mask/symbols.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

typedef long syscall_function(long number, ...);

static struct {
    /* Copies, since a program may overwrite its environment. */
    char *log;
    char *tunables;
    const char *module;
    /* That of the program's libc, which sets the program's errno. */
    syscall_function *syscall;
} watch;

static bool add_entry(const char *program, const char *reason)
{
    const struct iovec texts[] = {{(void *)(uintptr_t)program, strlen(program) + 1},
                                  {(void *)(uintptr_t)reason, strlen(reason) + 1}};
    const int log = open(watch.log, O_WRONLY | O_APPEND | O_CLOEXEC);
    const bool is_written = log >= 0 && writev(log, texts, 2) > 0;
    if (log >= 0)
        close(log);
    return is_written;
}

void tpi_open_mask_log(void)
{
    const char *const log = getenv(TPI_MASK_LOG_VARIABLE);
    const char *const tunables = getenv("GLIBC_TUNABLES");
    Dl_info module;
    if (!log || !dladdr(&watch, &module))
        return;
    /* Of several lists of features, glibc follows the last. */
    const char *own = "";
    for (const char *at = tunables; at && (at = strstr(at, TPI_HWCAPS_TUNABLE)); at++)
        own = at;
    watch.tunables = strndup(own, strcspn(own, ":"));
    watch.module = module.dli_fname;
    watch.log = watch.tunables ? strdup(log) : NULL;
    if (watch.log)
        add_entry("", "");
}

/* `name` ends with its equals sign. */
static bool holds(char *const environment[], const char *name, const char *part)
{
    for (char *const *entry = environment; entry && *entry; entry++)
        if (strncmp(*entry, name, strlen(name)) == 0)
            return strstr(*entry + strlen(name), part) != NULL;
    return false;
}

static const char *why_program_escapes(const char *path, char *const environment[])
{
    const char *const reason = tpi_why_file_escapes_mask(path);
    if (reason || access(path, X_OK) != 0)
        return reason;
    if (!holds(environment, "LD_AUDIT=", TPI_MASK_MODULE))
        return "it is started with a cleared environment, or one without LD_AUDIT";
    if (!holds(environment, TPI_MASK_VARIABLE "=", ""))
        return "it is started with an environment that lacks " TPI_MASK_VARIABLE;
    if (!holds(environment, TPI_MASK_LOG_VARIABLE "=", ""))
        return "it is started with an environment that lacks " TPI_MASK_LOG_VARIABLE;
    if (*watch.tunables && !holds(environment, "GLIBC_TUNABLES=", watch.tunables))
        return "it is started with an environment whose GLIBC_TUNABLES has been replaced";
    return access(watch.module, R_OK) == 0 ? NULL : "it cannot read " TPI_MASK_MODULE;
}

static void check_program(int folder, const char *name, char *const environment[])
{
    char path[PATH_MAX];
    if (!name)
        return;
    if (folder == AT_FDCWD || *name == '/')
        snprintf(path, sizeof path, "%s", name);
    else
        snprintf(path, sizeof path, "/proc/self/fd/%d%s%s", folder, *name ? "/" : "", name);
    const char *const reason = why_program_escapes(path, environment);
    if (!reason || add_entry(path, reason))
        return;
    /* Nobody would learn that it ran unmasked. */
    dprintf(STDERR_FILENO, "tierparity: the CPUID mask cannot reach %s: %s\n", path, reason);
    _exit(EXIT_FAILURE);
}

static long watched_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number == SYS_execve)
        check_program(AT_FDCWD, (const char *)a, (char *const *)c);
    else if (number == SYS_execveat)
        check_program((int)a, (const char *)b, (char *const *)d);
    return watch.syscall(number, a, b, c, d, e, f);
}

static int watched_execve(const char *path, char *const arguments[], char *const environment[])
{
    return (int)watched_syscall(SYS_execve, (long)path, (long)arguments, (long)environment, 0, 0,
                                0);
}

static int watched_execveat(int folder, const char *path, char *const arguments[],
                            char *const environment[], int flags)
{
    return (int)watched_syscall(SYS_execveat, folder, (long)path, (long)arguments,
                                (long)environment, flags, 0);
}

static int watched_fexecve(int file, char *const arguments[], char *const environment[])
{
    return watched_execveat(file, "", arguments, environment, AT_EMPTY_PATH);
}

bool tpi_watch_children(const struct link_map *libc)
{
    if (!watch.log)
        return true;
    watch.syscall =
        (syscall_function *)tpi_redirect_symbol(libc, "syscall", (tpi_function)watched_syscall);
    /* A glibc before 2.34 has no execveat. */
    tpi_redirect_symbol(libc, "execveat", (tpi_function)watched_execveat);
    /* execvp, posix_spawn, system and their kin call execve directly, not through its symbol. */
    const tpi_function own = tpi_redirect_symbol(libc, "execve", (tpi_function)watched_execve);
    return watch.syscall && own && tpi_divert(own, (tpi_function)watched_execve) &&
           tpi_redirect_symbol(libc, "fexecve", (tpi_function)watched_fexecve);
}
