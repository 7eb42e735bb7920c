/* Which tiers a test has, and which of them can run here. */
#ifndef TPI_ENGINE_JOB_H
#define TPI_ENGINE_JOB_H

#include "engine/shard.h"
#include "result/verdict.h"
#include "side/side.h"
#include "source/settings.h"

typedef struct tpi_test_tiers {
    tpi_tier_set named; /* each gets a test and a verdict */
    tp_tier reference;
} tpi_test_tiers;

/* False, with a message, if the test's options are wrong. */
bool tpi_tiers_of_test(const tp_test_ *test, tpi_test_tiers *tiers, char error[TPI_TEXT_SIZE]);

/* Why a tier is skipped, or TPI_UNDECIDED if it runs. */
tpi_outcome tpi_skip_reason(tp_tier tier, tp_tier reference, const tpi_settings *settings);

/* The tiers of a test that are not skipped. */
tpi_tier_set tpi_running_tiers(const tpi_test_tiers *tiers, const tpi_settings *settings);

/* Makes a verdict that has only its title and, if the tier is skipped, the reason. */
void tpi_start_verdict(tpi_verdict *verdict, const tp_test_ *test, int32_t parameter, tp_tier tier,
                       tp_tier reference, tpi_outcome outcome);

/* One test, parameter and tier, to be searched. */
typedef struct tpi_job {
    tpi_body body;
    tpi_side_opener *open_side;
    const tpi_settings *settings;
    tpi_tier_set others; /* the test's other tiers in this run */
    /* If not null, kept up to date with the tiers whose presence could change a case. A tier that
     * differs from this one in none of them runs the same code. */
    tpi_tier_set *sensitive;
    tpi_portion portion;
    /* Either may be null. A sweep calls the first in each process that it forks. */
    void (*detach)(void);
    void (*show_progress)(const tpi_verdict *verdict, double fraction, double seconds);
} tpi_job;

static inline bool tpi_run_same_code(tp_tier a, tp_tier b, tpi_tier_set sensitive)
{
    return !((tpi_tier_closure(a) ^ tpi_tier_closure(b)) & sensitive);
}

/* Whether another tier that runs the same code can take this verdict instead of its own search. */
bool tpi_can_share(const tpi_verdict *verdict);

/* Decides `verdict` from that of a tier that runs the same code. A failure is reported only once.
 */
void tpi_share_verdict(tpi_verdict *verdict, const tpi_verdict *from);

/* Marks the passes that ran the same code as a lower tier, among one test and parameter's verdicts.
 */
void tpi_mark_same_code(tpi_verdict *verdicts, size_t count);

#endif
