/* The board: shared memory on which workers post their progress and their verdicts. It outlives a
 * worker that dies. */
#ifndef TPI_PLUGIN_BOARD_H
#define TPI_PLUGIN_BOARD_H

#include "engine/job.h"

#include <sys/types.h>

typedef struct tpi_slot {
    pid_t worker; /* 0 until it starts */
    bool done;
    bool escaped;           /* the worker is on another CPU than the runner */
    tpi_tier_set sensitive; /* see tpi_job */
    tpi_progress progress;
    tpi_verdict verdict;
} tpi_slot;

/* One test and parameter. */
typedef struct tpi_block {
    tpi_tier_set running;
    bool recorded; /* a worker has taken on its track in TIERPARITY_RECORD */
    tpi_slot slots[TP_TIER_COUNT];
} tpi_block;

/* What a worker of a parameterized test is handed; the parameter's own bytes follow. */
typedef struct tpi_numbered_parameter {
    size_t block;
    size_t index;
    size_t size;
} tpi_numbered_parameter;

/* The runner makes the board and names it in the environment. */
bool tpi_create_board(void);

/* Appends blocks for tests that run these tiers, and gives the number of the first. */
bool tpi_add_blocks(size_t count, tpi_tier_set running, size_t *first);

/* Null on failure, with errno set. */
tpi_block *tpi_map_block(size_t number);
void tpi_unmap_block(tpi_block *block);

/* Waits for any lower tier that is running the same code, and takes its verdict. False if there is
 * none, and this tier must search for itself. */
bool tpi_share_lower_verdict(tpi_block *block, tp_tier tier);

#endif
