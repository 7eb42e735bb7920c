/* The board. Linux-only: Criterion closes a worker's descriptors, so it is opened through /proc. */
#include "board.h"

#include "explain/pair.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define BOARD_VARIABLE "TIERPARITY_INTERNAL_BOARD"

enum {
    LARGEST_PAGE = 64 << 10,
    BLOCK_SIZE = (sizeof(tpi_block) + LARGEST_PAGE - 1) / LARGEST_PAGE * LARGEST_PAGE,
    SHORTEST_NAP_US = 100,
    LONGEST_NAP_US = 2000,
};

/* How long a lower tier may take to show that its body declares cases. */
static const double grace_seconds = 0.25;

static int board = -1;
static size_t block_count;

bool tpi_create_board(void)
{
    char path[64];
    board = memfd_create("tierparity-board", MFD_CLOEXEC);
    block_count = 0;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), board);
    return board >= 0 && setenv(BOARD_VARIABLE, path, 1) == 0;
}

bool tpi_add_blocks(size_t count, tpi_tier_set running, size_t *first)
{
    *first = block_count;
    if (ftruncate(board, (off_t)((block_count + count) * BLOCK_SIZE)) != 0)
        return false;
    for (; count > 0; count--)
        if (pwrite(board, &running, sizeof running, (off_t)(block_count++ * BLOCK_SIZE)) !=
            sizeof running)
            return false;
    return true;
}

tpi_block *tpi_map_block(size_t number)
{
    if (board < 0) {
        const char *const path = getenv(BOARD_VARIABLE);
        board = open(path ? path : "", O_RDWR | O_CLOEXEC);
    }
    if (board < 0)
        return NULL;
    void *const block = mmap(NULL, BLOCK_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, board,
                             (off_t)(number * BLOCK_SIZE));
    return block == MAP_FAILED ? NULL : block;
}

void tpi_unmap_block(tpi_block *block)
{
    munmap(block, BLOCK_SIZE);
}

/* Whether the lower tier finishes, and runs the same code as `tier` all the way. */
static bool stays_the_same(const tpi_slot *lower, tp_tier lower_tier, tp_tier tier)
{
    const double start = tpi_seconds();
    for (unsigned nap = SHORTEST_NAP_US;; nap = nap < LONGEST_NAP_US ? nap + nap / 4 : nap) {
        const bool done = __atomic_load_n(&lower->done, __ATOMIC_ACQUIRE);
        if (!tpi_run_same_code(lower_tier, tier,
                               __atomic_load_n(&lower->sensitive, __ATOMIC_RELAXED)))
            return false;
        if (done)
            return true;
        const pid_t worker = __atomic_load_n(&lower->worker, __ATOMIC_RELAXED);
        if (worker && kill(worker, 0) != 0 && errno == ESRCH &&
            !__atomic_load_n(&lower->done, __ATOMIC_ACQUIRE))
            return false;
        if (!__atomic_load_n(&lower->verdict.declared, __ATOMIC_RELAXED) &&
            tpi_seconds() - start > grace_seconds)
            return false;
        usleep(nap);
    }
}

bool tpi_share_lower_verdict(tpi_block *block, tp_tier tier)
{
    tpi_slot *const own = &block->slots[tier];
    for (tp_tier lower = 0; lower < tier; lower++) {
        const tpi_slot *const slot = &block->slots[lower];
        if ((block->running & tpi_tier_bit(lower)) && stays_the_same(slot, lower, tier) &&
            tpi_can_share(&slot->verdict)) {
            tpi_share_verdict(&own->verdict, &slot->verdict);
            /* A higher tier that runs the same code finds the original first. */
            __atomic_store_n(&own->sensitive, TPI_ALL_TIERS, __ATOMIC_RELAXED);
            return true;
        }
    }
    return false;
}
