/* What the scheduler says of processes, and waiting for one. */
#ifndef TPI_OS_SCHEDULER_H
#define TPI_OS_SCHEDULER_H

#include <semaphore.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The cores that this process may use. */
size_t tpi_core_count(void);

/* The CPU time of this process outside the system. It leaves out waiting for a core and for pages,
 * and so hardly depends on what else the machine does. */
double tpi_own_cpu_seconds(void);

/* Whether a debugger follows this process. */
bool tpi_is_being_debugged(void);

/* Lets a debugger that is not an ancestor attach to this process. */
void tpi_allow_debugger(void);

/* Counts the time for which a process runs or is blocked, and not the time for which it waits for a
 * core or is held by a debugger. It starts with only `process` set. */
typedef struct tpi_meter {
    pid_t process;
    bool has_reading;
    double cpu_seconds;
} tpi_meter;

/* How much of the `elapsed` seconds since the previous call counts; 0 on the first. */
double tpi_read_meter(tpi_meter *meter, double elapsed);

/* Decrements a semaphore that another process posts. False if `seconds` pass first. */
bool tpi_await(sem_t *semaphore, double seconds);
void tpi_await_forever(sem_t *semaphore);

#endif
