/* The budget and the fresh cases of the sources that follow the code. */
#include "source/feedback.h"

enum {
    CASE_WORK = 256,  /* besides the bytes of its buffers */
    FIRST_PART = 255, /* no stage of the plan has this number */
};

static const struct effort {
    size_t eighths; /* of the default share */
    double seconds; /* of CPU time; past this, the kernel counts as very slow */
} efforts[TPI_EFFORT_COUNT] = {
    [TPI_QUICK] = {1, 1},
    [TPI_DEFAULT] = {8, 3},
    [TPI_THOROUGH] = {96, 60},
};

tpi_feedback tpi_start_feedback(tpi_source source, const tpi_plan *plan, uint64_t stream,
                                size_t kibibytes)
{
    return (tpi_feedback){.source = source,
                          .plan = plan,
                          .stream = FIRST_PART + stream,
                          .share = (kibibytes << 10) / 8 * efforts[plan->effort].eighths};
}

tpi_dice tpi_start_feedback_case(tpi_feedback *self, tpi_case *started)
{
    const tpi_plan *const plan = self->plan;
    tpi_dice dice = {tpi_random(plan->seed, self->stream << 40 | self->made++), 0};
    memset(started, 0, offsetof(tpi_case, edits));
    started->seed = tpi_roll(&dice, UINT32_MAX);
    started->optional = true;
    const size_t combination = tpi_pick_combination(&plan->shares, self->made, started->seed);
    memcpy(started->choices, plan->combinations[combination], sizeof started->choices);
    return dice;
}

size_t tpi_open_feedback_batch(const tpi_feedback *self, tpi_batch *batch, size_t runs)
{
    batch->part = self->stream << 8;
    batch->part_seconds = efforts[self->plan->effort].seconds;
    if (tpi_is_spent(self))
        return 0;
    /* An average of few cases is not trusted far. */
    const uint64_t expected =
        self->heard ? (self->share - self->work) * self->heard / self->work : 0;
    return tpi_clamp(expected / runs, 1, tpi_min(8 * self->heard + 1, TPI_BATCH_SIZE));
}

bool tpi_hear_feedback(tpi_source *source, const tpi_observation *seen, double seconds)
{
    tpi_feedback *const self = (tpi_feedback *)source;
    self->heard++;
    self->work += seen->bytes + CASE_WORK;
    self->seconds += seconds;
    self->cut_short = self->seconds > efforts[self->plan->effort].seconds;
    return !tpi_is_spent(self);
}
