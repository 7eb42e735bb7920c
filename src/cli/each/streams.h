/* The standard streams of a command that runs several times. */
#ifndef TPI_CLI_EACH_STREAMS_H
#define TPI_CLI_EACH_STREAMS_H

#include "base/bytes.h"

#include <poll.h>
#include <sys/types.h>

/* A file in TMPDIR that has no name, and so vanishes with this process. -1 on failure. */
int tpi_open_scratch(void);

/* Appends to `to` what one read of `from` gives. Returns that size, 0 at the end, or -1. */
ssize_t tpi_copy_block(int from, int to);

/* Copies the rest of `from`. */
bool tpi_copy_rest(int from, int to);

/* This process's standard input, which every run reads from its start. One that cannot seek is kept
 * as it is read, and is read only as far as a run needs: it may never end. */
typedef struct tpi_input {
    off_t start; /* of one that can seek; or -1 */
    int kept;
    off_t kept_size;
    bool has_ended;

    /* Of the present run. The reading end stays open, so that no write raises SIGPIPE. */
    int pipe[2];
    off_t given;
} tpi_input;

bool tpi_open_input(tpi_input *input);

/* Returns the descriptor from which the next run reads, or -1. */
int tpi_rewind_input(tpi_input *input);

/* What to wait for before calling tpi_feed_input. */
struct pollfd tpi_input_event(const tpi_input *input);

/* False, with errno set, if the input cannot be read or kept. */
bool tpi_feed_input(tpi_input *input);

/* Ends the present run's input. */
void tpi_close_input_pipe(tpi_input *input);

#endif
