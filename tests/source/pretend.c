/* Follows the whole plan for a body that is described and not run. */
#include "pretend.h"

#include "case/input.h"
#include "case/run.h"

#include <criterion/criterion.h>

enum {
    MOST_BUFFERS = 3,
    ITEM_BYTES = 136,
    REPEATED_BYTES_PER_BYTE = 64,
};

static void declare_lengths(const pretended_body *body, const tpi_case *self, tpi_observation *seen,
                            uint64_t lengths[MOST_AXES])
{
    static const tp_site_ site = {.kind = TPI_SITE_LENGTH};
    const uint64_t count = body->max ? body->max + 1 : SIZE_MAX / 2;
    for (unsigned i = 0; i < body->axes; i++) {
        lengths[i] = self->lengths[i] == TPI_GREATEST_LENGTH ? count - 1 : self->lengths[i] % count;
        seen->longest = tpi_max(seen->longest, lengths[i]);
        seen->items[seen->item_count++] = (tpi_item){.site = &site,
                                                     .value = lengths[i],
                                                     .number = lengths[i],
                                                     .count = count,
                                                     .step = 1,
                                                     .has_max = body->max};
    }
}

static void declare_buffers(const pretended_body *body, const tpi_case *self, tpi_observation *seen,
                            const uint64_t lengths[MOST_AXES])
{
    static const tp_site_ input = {.kind = TPI_SITE_IN, .type = TP_U8, .size = 1};
    static const tp_site_ output = {.kind = TPI_SITE_OUT, .type = TP_U8, .size = 1};
    for (uint16_t i = 0; i < 2 + body->has_output; i++) {
        tpi_item *const item = &seen->items[seen->item_count++];
        *item = (tpi_item){.site = i < 2 ? &input : &output,
                           .width = lengths[i == 1 && !body->has_planes ? body->axes - 1 : 0],
                           .height = body->has_planes ? lengths[1] : 1,
                           .type = TP_U8,
                           .operand = i,
                           .buffer = i,
                           .may_alias = -1,
                           .may_overlap = i < 2 ? -1 : 0,
                           .is_plane = body->has_planes};
        if (tpi_is_blank(self, item) && !body->writes_little)
            seen->ending = TPI_TOO_LARGE;
        seen->bytes += tpi_is_repeated(self, item) ? item->width / REPEATED_BYTES_PER_BYTE
                                                   : tpi_elements(item) * (i < 2 ? 1 : 2);
    }
    seen->bytes += ITEM_BYTES * seen->item_count;
    if (seen->bytes > TPI_OPTIONAL_MEMORY_LIMIT)
        seen->ending = TPI_TOO_LARGE;
}

uint64_t follow_plan(const pretended_body *body, tpi_effort effort, uint64_t seed,
                     case_visitor *visit, void *context)
{
    static tpi_batch batch;
    tpi_settings settings = tpi_default_settings();
    settings.effort = effort;
    settings.seed = seed;
    tpi_plan plan = {0};
    tpi_start_plan(&plan, &(ParityTest_options){0}, &settings);
    do {
        memset(&batch, 0, offsetof(tpi_batch, tags));
        batch.tiers = TPI_ALL_TIERS;
        plan.source.next(&plan.source, &batch);
        for (const tpi_case *each = batch.cases; each < batch.cases + batch.count; each++) {
            tpi_item items[MOST_AXES + MOST_BUFFERS];
            tpi_observation seen = {.items = items, .result_count = !body->has_output};
            uint64_t lengths[MOST_AXES] = {0};
            declare_lengths(body, each, &seen, lengths);
            declare_buffers(body, each, &seen, lengths);
            if (seen.ending == TPI_FINISHED)
                visit(each, lengths, context);
            if (!plan.source.hear(&plan.source, &seen, 0))
                break;
        }
    } while (batch.count);
    cr_assert_eq(plan.phase, TPI_PLAN_ENDED);
    tpi_free_plan(&plan);
    return plan.long_lengths.short_of_max;
}
