/* A channel: the memory that the engine shares with one live side.
 *
 * The engine reads observations where the side has written them. So every pointer in a channel is
 * an address in the engine's process, and the side translates those that it writes or follows. */
#ifndef TPI_SIDE_CHANNEL_H
#define TPI_SIDE_CHANNEL_H

#include "base/arithmetic.h"
#include "side/side.h"
#include "side/test.h"
#include "tier/detect.h"

#include <semaphore.h>

enum {
    TPI_CASES_SIZE = 128 << 10,
    TPI_ENTRIES_SIZE = 1888 << 10,
    TPI_NAMES_SIZE = 6 << 20,
    TPI_NAME_CHAINS = 256,
};

/* One request's cases and observations. Requests use a channel's two pages in turn, so that the
 * reference can run one batch while the tiers still read the one before. */
typedef struct tpi_page {
    const tpi_observation *seen[TPI_BATCH_SIZE];
    _Alignas(64) unsigned char cases[TPI_CASES_SIZE]; /* each is tpi_case_size bytes long */
    unsigned char entries[TPI_ENTRIES_SIZE];
} tpi_page;

typedef enum tpi_side_state {
    TPI_SIDE_STARTING,
    TPI_SIDE_READY,
    /* The process exits after each of these. */
    TPI_SIDE_FAILED,  /* `text` says why */
    TPI_SIDE_SKIPPED, /* `text` says why */
    TPI_SIDE_LEAKED,
    TPI_SIDE_ENDED,
} tpi_side_state;

/* A shared file, and where the engine has mapped it. */
typedef struct tpi_shared_file {
    int descriptor; /* -1 if there is none */
    uintptr_t engines_view;
} tpi_shared_file;

/* The engine sets this before the process starts. */
typedef struct tpi_side_start {
    const tpi_test *test; /* for a fork; a new start reads it from the file, after the channel */
    tp_tier tier;
    tp_tier reference_tier;
    tpi_role role;
    bool strict;
    char only[TPI_TEXT_SIZE];
    bool checks_reference_calls;
    bool covers;
    bool stops_for_debugger;
    tpi_cpu engines_cpu;
    tpi_shared_file own;
    tpi_shared_file arena;
    tpi_shared_file reference; /* that side's channel */
} tpi_side_start;

typedef struct tpi_channel {
    tpi_side_start start;
    bool has_huge_pages;

    /* The engine sets these before each post to `requested`. */
    _Alignas(128) sem_t requested;
    tpi_task task;
    size_t count;
    unsigned page;
    bool is_quiet;
    bool follows; /* the cases are in the reference's channel */
    unsigned reference_page;
    size_t first;

    /* The side sets these before each post to `replied`. */
    _Alignas(128) sem_t replied;
    tpi_side_state state;
    tpi_usage fixtures_usage;
    tpi_log_counts logged;
    double cpu_seconds;
    uint64_t code;
    char probed[TPI_NAME_SIZE];
    char text[TPI_TEXT_SIZE];

    /* The side keeps these up to date, for an engine that has waited long, or finds it dead. */
    _Alignas(128) size_t done;
    tpi_observation running;

    tpi_page pages[2];

    tpi_journal journal;

    /* Copies of the sites and texts that observations point to. They outlive a process. */
    size_t names_size;
    size_t first_names[TPI_NAME_CHAINS]; /* of each chain: its offset + 1, or 0 */
    _Alignas(8) unsigned char names[TPI_NAMES_SIZE];

    tpi_coverage_log coverage;
} tpi_channel;

#define TPI_PAGES_END tpi_round_up(offsetof(tpi_channel, journal), TPI_HUGE_PAGE)
#define TPI_CHANNEL_SIZE tpi_round_up(sizeof(tpi_channel), TPI_HUGE_PAGE)

#endif
