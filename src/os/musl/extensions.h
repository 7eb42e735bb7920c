/* Those extensions of glibc that the harness uses and musl lacks. Against musl, the build includes
 * this file first in every other. */
#if !defined TPI_OS_MUSL_EXTENSIONS_H && !defined __ASSEMBLER__
#define TPI_OS_MUSL_EXTENSIONS_H

#include <errno.h>
#include <fnmatch.h>
#include <libgen.h> /* before basename is redefined */
#include <semaphore.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#define ACCESSPERMS 0777
#define DEFFILEMODE 0666
#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

#define TEMP_FAILURE_RETRY(call)                      \
    __extension__({                                   \
        long tpi_returned;                            \
        do                                            \
            tpi_returned = (long)(call);              \
        while (tpi_returned == -1 && errno == EINTR); \
        tpi_returned;                                 \
    })

/* As in glibc's manual. They have other names, so that no program's own can clash with them. */
#define sigabbrev_np tpi_signal_abbreviation
#define sem_clockwait tpi_semaphore_wait_until
const char *sigabbrev_np(int number);
int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *until);

/* Patterns with the groups ?(a|b), *(a|b), +(a|b), @(a|b) and !(a|b). No other flag goes with it.
 */
#define FNM_EXTMATCH (1 << 5)
int tpi_match_with_groups(const char *pattern, const char *text, int flags);
#define fnmatch(...) tpi_match_with_groups(__VA_ARGS__)

/* What follows the last slash, which may be nothing. POSIX's function gives "." for that. */
static inline const char *tpi_last_component(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
#define basename tpi_last_component

/* musl gives memory back as it is freed. */
#define malloc_trim(pad) (void)(pad)

/* A handler cannot learn the status of exit(), or leave it safely. The process ends, and its parent
 * reports that. */
#define on_exit(handler, argument) ((void)(handler), -1)

#endif
