/* Which tiers a test has, which of them can run here, and which ran the same code. */
#ifndef TPI_ENGINE_TIERS_H
#define TPI_ENGINE_TIERS_H

#include "result/verdict.h"
#include "side/test.h"
#include "source/settings.h"

typedef struct tpi_test_tiers {
    tpi_tier_set named;    /* each gets a verdict */
    tpi_tier_set left_out; /* on purpose, with a minus sign */
    tpi_tier_set avoided;  /* as in tpi_test */
    tpi_tier_set unlisted; /* the others that it could run on, if a kernel has entries for them */
    tp_tier reference;
} tpi_test_tiers;

/* False, with a message, if the test's options are wrong. */
bool tpi_tiers_of_test(const tp_test_ *test, tpi_test_tiers *tiers, char error[TPI_TEXT_SIZE]);

/* Why a tier is skipped, or TPI_UNDECIDED if it runs. */
tpi_outcome tpi_skip_reason(tp_tier tier, tp_tier reference, const tpi_settings *settings);

/* Makes a verdict that has only its title and, if the tier is skipped, the reason. */
void tpi_start_verdict(tpi_verdict *verdict, const tpi_test *test, tp_tier tier, tp_tier reference,
                       const tpi_settings *settings);

/* `sensitive` holds the tiers whose presence could have changed what the code did. */
static inline bool tpi_run_same_code(tp_tier a, tp_tier b, tpi_tier_set sensitive)
{
    return !((tpi_tier_closure(a) ^ tpi_tier_closure(b)) & sensitive);
}

/* Decides `verdict` from that of a tier that ran the same code. A failure of that code is reported
 * only once. */
void tpi_share_verdict(tpi_verdict *verdict, const tpi_verdict *from);

/* Marks the passes that ran the same code as a lower tier, among one test and parameter's verdicts.
 */
void tpi_mark_same_code(tpi_verdict *verdicts, size_t count);

#endif
