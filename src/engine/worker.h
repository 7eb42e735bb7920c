/* A worker: a new start of the program that runs one job after another.
 *
 * Sides are forks. A test framework's own process makes a poor parent for them, since it has
 * threads and sockets; and several workers can run several jobs at once. */
#ifndef TPI_ENGINE_WORKER_H
#define TPI_ENGINE_WORKER_H

#include "engine/job.h"

#include <sys/types.h>

/* It starts as zeros. */
typedef struct tpi_worker {
    pid_t process; /* 0 if there is none */
    int socket;    /* readable once the job has ended, one way or another */
} tpi_worker;

/* Starts the process if there is none. On failure, there is none afterwards. */
bool tpi_give_job(tpi_worker *worker, const tpi_job *job, char error[TPI_TEXT_SIZE]);

/* Whether tpi_take_result would not have to wait, after at most this long. */
bool tpi_await_result(const tpi_worker *worker, double seconds);

/* Ends its slice of a soak early. It still gives the result, but takes no further job. */
void tpi_ask_to_stop(const tpi_worker *worker);

/* Waits for the job that was given. If the process has died, it returns false and says how. */
bool tpi_take_result(tpi_worker *worker, tpi_tier_set running, tpi_job_result *result,
                     char how[TPI_TEXT_SIZE]);

/* Kills it and its sides. */
void tpi_end_worker(tpi_worker *worker);

#endif
