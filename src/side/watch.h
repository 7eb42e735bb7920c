/* Waits for a live side's reply, and notices a process that has died or hung instead. */
#ifndef TPI_SIDE_WATCH_H
#define TPI_SIDE_WATCH_H

#include "side/channel.h"

#include <signal.h>

typedef enum tpi_wait_ending {
    TPI_REPLIED,
    TPI_DIED,
    TPI_HUNG, /* and it did not leave the run when it was told to */
    TPI_LATE, /* the request's time limit passed */
} tpi_wait_ending;

typedef struct tpi_watch {
    tpi_channel *channel;
    pid_t process;
    double hang_seconds;    /* for a run; 0 if nothing counts as a hang */
    double fixture_seconds; /* for all but a run; 0 for no limit */
    double slowest;         /* of the runs that have finished */

    /* Of the latest wait. */
    double stalled; /* seconds since the latest run began */
    siginfo_t death;
} tpi_watch;

/* `body_declares` is false while the body may be a plain one, which never counts as hung. */
tpi_wait_ending tpi_await_reply(tpi_watch *watch, const tpi_request *request, bool body_declares);

#endif
