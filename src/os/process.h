/* Child processes that cannot outlive their parent: forks, and new starts of this program. */
#ifndef TPI_OS_PROCESS_H
#define TPI_OS_PROCESS_H

#include "base/text.h"
#include "os/environment.h"

#include <signal.h>

/* Runs in a child in place of the program's main, and must not return. */
typedef void tpi_child_main(int descriptor);

typedef struct tpi_launch {
    tpi_child_main *main;
    const int *descriptors; /* the child keeps these, and `main` is given the first */
    size_t descriptor_count;
    int output; /* takes the place of its standard output and error, unless it is -1 */
    /* Null for a fork. Otherwise the program starts again with these variables, and runs its
     * constructors. */
    tpi_environment *environment;
    const char *wrapper; /* shell words to put in front of the program, or null */
} tpi_launch;

/* -1, with errno set, if there can be no child. */
pid_t tpi_start_child(const tpi_launch *launch);

/* Whether this process is a new start by tpi_start_child, or the fork of one. */
bool tpi_is_child(void);

/* A new start cannot take over a main that the program has hidden from its libraries. This is the
 * other place where it can: it returns only if the process is not such a child. */
void tpi_enter_child_if_pending(void);

/* Calls the exit handlers and destructors, unless those belong to the process that this one was
 * forked from and that is still the user's program. Then it calls `last`, and ends. */
_Noreturn void tpi_leave_child(void (*last)(void));

/* Whether a fork would be a faithful copy. It has none of the other threads. */
bool tpi_has_one_thread(void);

/* Whether the child has ended. It keeps its number until tpi_end_child. */
bool tpi_has_ended(pid_t child, siginfo_t *how);

/* Waits until the child has stopped or ended. */
void tpi_await_stop(pid_t child);

/* Such as "was killed by SIGSEGV" or "exited with status 3". */
void tpi_describe_ending(const siginfo_t *how, char text[TPI_NAME_SIZE]);

/* Kills the child and all that it has started, and waits for it. Returns how it ended. */
siginfo_t tpi_end_child(pid_t child);

#endif
