/* The plan is the same whatever compiled it. CI runs this with gcc, with clang and on AArch64. */
#include "source/plan.h"

#include "case/codec.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <xxhash.h>

/* Of a record's bytes, whose format is fixed, and of the fields that a record leaves out. */
static uint64_t digest_case(const tpi_case *self, uint64_t digest)
{
    tpi_bytes out = {0};
    tpi_put_case(&out, self);
    tpi_put_number(&out, self->slack);
    tpi_put_number(&out, self->gentle);
    tpi_put_number(&out, self->vector_bytes);
    cr_assert_not(out.failed);
    if (out.bytes)
        digest = XXH64(out.bytes, out.size, digest);
    free(out.bytes);
    return digest;
}

/* Of the plan for a reduction over two arrays of bytes. */
static uint64_t digest_plan(void)
{
    static const tp_site_ length = {.kind = TPI_SITE_LENGTH};
    static const tp_site_ input = {.kind = TPI_SITE_IN, .type = TP_U8, .size = 1};
    static tpi_batch batch;
    tpi_item items[] = {{.site = &length, .step = 1, .count = SIZE_MAX / 2},
                        {.site = &input, .height = 1, .type = TP_U8, .may_alias = -1},
                        {.site = &input, .height = 1, .type = TP_U8, .may_alias = -1}};
    items[2].operand = items[2].buffer = 1;
    tpi_observation seen = {.items = items, .item_count = 3, .result_count = 1};
    tpi_settings settings = tpi_default_settings();
    settings.effort = TPI_QUICK;
    tpi_plan plan = {0};
    tpi_start_plan(&plan, &(ParityTest_options){0}, &settings);

    uint64_t digest = 0;
    do {
        memset(&batch, 0, offsetof(tpi_batch, tags));
        batch.tiers = TPI_ALL_TIERS;
        plan.source.next(&plan.source, &batch);
        for (const tpi_case *each = batch.cases; each < batch.cases + batch.count; each++) {
            digest = digest_case(each, digest);
            items[0].value = items[0].number = each->lengths[0];
            items[1].width = items[2].width = each->lengths[0];
            seen.bytes = 2 * items[1].width;
            if (!plan.source.hear(&plan.source, &seen, 0))
                break;
        }
    } while (batch.count);
    cr_assert_eq(plan.phase, TPI_PLAN_ENDED);
    tpi_free_plan(&plan);
    return digest;
}

/* The digest changes with any stage. If it differs between builds, look for two rolls of the dice
 * in one expression. */
Test(plan, is_the_same_in_every_build)
{
    const uint64_t digest = digest_plan();
    cr_assert_eq(digest, UINT64_C(0xd189e381b8f3a837), "the digest is %#lx", digest);
}
