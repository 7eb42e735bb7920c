/* The processes of one run of a command: the command, and all that it starts. */
#ifndef TPI_CLI_EACH_FAMILY_H
#define TPI_CLI_EACH_FAMILY_H

#include <signal.h>
#include <stdbool.h>

typedef struct tpi_family {
    pid_t command;
    bool has_ended; /* the command itself */
    siginfo_t ending;
} tpi_family;

/* From now on, orphans become children of this process, and the signals that would end it wait for
 * tpi_hear_signals. Returns a descriptor that is readable while one waits, or -1. */
int tpi_prepare_families(void);

/* `streams` become its standard input, output and error. False, with errno set, if it cannot be
 * executed. */
bool tpi_start_family(tpi_family *family, const char *path, char *const arguments[],
                      char *const environment[], const int streams[3]);

/* Notes whether the command has ended, and passes on to it a signal that only this process got. */
void tpi_hear_signals(tpi_family *family);

/* The signal, such as SIGINT, that has asked this process to end; or 0. */
int tpi_interruption(void);

/* Kills every descendant of this process, and waits for them. */
void tpi_kill_descendants(void);

/* Ends this process by the signal that interrupted it. */
_Noreturn void tpi_obey_interruption(void);

#endif
