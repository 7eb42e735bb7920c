/* Shards: which work is this run's, and how the parts of a sweep add up. */
#include "engine/shard.h"

tpi_portion tpi_portion_of_test(const tpi_settings *settings, size_t number)
{
    const unsigned count = settings->replaying ? 1 : settings->shard_count;
    return (tpi_portion){(settings->shard - 1 + count - (unsigned)(number % count)) % count, count};
}

static void keep_worse(tpi_worst *worst, const tpi_worst *other)
{
    if (other->error > worst->error ||
        (other->error == worst->error && other->position < worst->position))
        *worst = *other;
}

void tpi_add_counts(tpi_verdict *verdict, const tpi_verdict *part)
{
    verdict->cases += part->cases - part->dropped;
    verdict->soak_cases += part->soak_cases;
    verdict->known += part->known;
    verdict->compared += part->compared;
    verdict->not_compared += part->not_compared;
    if (part->max_ulp > verdict->max_ulp) {
        verdict->max_ulp = part->max_ulp;
        verdict->max_is_integer = part->max_is_integer;
    }
    tpi_add_error(&verdict->error, &part->error);
    verdict->emulated |= part->emulated;
    verdict->has_oracle |= part->has_oracle;
    if (part->oracle_error > verdict->oracle_error)
        verdict->oracle_error = part->oracle_error;
    if (part->longest > verdict->longest)
        verdict->longest = part->longest;
}

static void add_part(tpi_verdict *verdict, const tpi_verdict *part)
{
    tpi_sweep *const sweep = &verdict->sweep;
    tpi_add_histogram(&verdict->histogram, &part->histogram);
    tpi_add_counts(verdict, part);
    sweep->done += part->sweep.done;
    sweep->unchecked += part->sweep.unchecked;
    keep_worse(&sweep->worst, &part->sweep.worst);
    keep_worse(&sweep->worst_of_oracle, &part->sweep.worst_of_oracle);
}

bool tpi_add_sweep(tpi_verdict *verdict, const tpi_verdict *part)
{
    if (verdict->outcome != TPI_PASSED || part->outcome != TPI_PASSED || !tpi_swept_in_part(part) ||
        !tpi_swept_in_part(verdict) || verdict->sweep.total != part->sweep.total)
        return false;
    if (part->sweep.portion < verdict->sweep.portion) {
        tpi_verdict earlier = *verdict;
        tpi_copy_verdict(verdict, part);
        add_part(verdict, &earlier);
        tpi_free_verdict(&earlier);
    } else {
        add_part(verdict, part);
    }
    return true;
}
