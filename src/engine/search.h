/* A search: the state of a job while it runs, and what one finding does to it.
 *
 * Tiers that are certain to run the same code share one run, and the lowest of them is its leader.
 * At first all tiers share. Once a case calls a kernel that has an entry for one of them, or reads
 * the tier, the run is split. */
#ifndef TPI_ENGINE_SEARCH_H
#define TPI_ENGINE_SEARCH_H

#include "engine/group.h"
#include "engine/job.h"
#include "engine/samples.h"
#include "engine/tally.h"

#include "engine/names.h"
#include "explain/sighting.h"

enum {
    TPI_MOST_GROUPS = 256
};

/* One case, on one tier. */
typedef struct tpi_judged {
    const tpi_case *tried;
    tpi_tag tag;
    uint64_t number; /* it rises in the order in which sources gave the cases */
    tpi_finding finding;
} tpi_judged;

typedef struct tpi_tier_run {
    tpi_verdict *verdict;   /* the leader's */
    tpi_tier_set tiers;     /* the leader, and those that will share its verdict */
    tpi_tier_set sensitive; /* the tiers whose presence could have changed a case */
    bool is_complete;    /* it wants no more cases, though its verdict is open: the body is plain */
    uint64_t decided_at; /* the number of the case that decided the verdict, if one did */
    tpi_sightings *sightings;  /* null until a case has failed, and again once that is explained */
    unsigned spoilt_processes; /* by failing cases */
    const tpi_observation *first_seen; /* of the first case, if that has been run ahead */

    /* Its time, as `part` in a batch describes. */
    uint64_t part;
    double part_seconds;
    uint64_t own_cases; /* that its side has run */

    tpi_tally tally;
    tpi_bytes marks; /* from the coverage of its sides, once they have ended */
    tpi_sweep_sums sums;
    uint64_t plainness; /* of the verdict's difference from a record, or 0 */
    bool known_in_record;
} tpi_tier_run;

typedef struct tpi_search {
    const tpi_job *job;
    tpi_job_result *result;
    tpi_side_options side_options;
    tpi_tier_set leaders;
    bool is_visiting; /* it only looks for a sweep, in a test of another shard */
    bool may_share;
    bool
        outlasts_faults; /* a tier that has failed a case is given the rest, to find other faults */
    bool has_shared_wrongly; /* a fixture's end ran code that differs between the tiers of a run */
    bool is_upset_by_coverage; /* a tier failed only because of the breakpoints */
    uint64_t cases_given;
    uint64_t cases_watched;
    double reference_seconds; /* of waiting for it; each tier's figures have its own */
    size_t group_count;       /* only a sweep has more than one */
    tpi_group *groups[TPI_MOST_GROUPS];
    tpi_plan plan;
    tpi_name_table names;

    tpi_samples samples;              /* for a survey of routes, and for mutation */
    tpi_tier_run runs[TP_TIER_COUNT]; /* of the leaders */
} tpi_search;

static inline const ParityTest_options *tpi_options_of(const tpi_search *search)
{
    return &search->job->test->written.options;
}

/* The leaders whose verdicts are still open. */
tpi_tier_set tpi_undecided_tiers(const tpi_search *search);

/* Those of them that want cases. */
tpi_tier_set tpi_active_tiers(const tpi_search *search);

/* Makes a tier the leader of a run that no other shares. */
tpi_tier_run *tpi_start_tier_run(tpi_search *search, tp_tier tier);

/* Gives new runs, which have all of this one's past, to its tiers that the finding shows may run
 * other code. Returns their leaders. */
tpi_tier_set tpi_split_run(tpi_search *search, tpi_tier_run *run, tpi_tier_set sensitive);

/* Takes note of a case that failed, skipped the test or ran out of time. Returns whether it
 * did. */
bool tpi_decide_by_case(tpi_search *search, tpi_tier_run *run, const tpi_judged *judged);

/* Counts a case of the plan, of a sweep or of a replay, and then decides as above. */
void tpi_count_case(tpi_search *search, tpi_tier_run *run, const tpi_judged *judged);

/* From now on a fault decides its tier at once, and those that have had one are decided. */
void tpi_end_search_for_faults(tpi_search *search);

/* Fails every verdict that is still open as TPI_CANNOT_RUN. */
void tpi_refuse_search(tpi_search *search, const char *reason);

#endif
