/* The declarations that give a body its scalars: lengths, choices and values. */
#include "base/arithmetic.h"
#include "base/element.h"
#include "base/random.h"
#include "case/context.h"
#include "case/input.h"
#include "case/options.h"
#include "case/surround.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* Lengths past those that a case lists come in loops, and stay below this. */
    LATE_LENGTHS = 300,
    LENGTH_STREAM = 0x300,
    CHOICE_STREAM = 0x400,
};

/* Gives a length its least value, step and count from its options. */
static void bound_length(tpi_item *item, const tp_options_ *options)
{
    const long double greatest = (long double)(SIZE_MAX / 2);
    const size_t step = options->multiple_of;
    if (options->min > options->max)
        tpi_refuse(item->site, ".min is above .max (%.20Lg > %.20Lg)", options->min, options->max);
    if (options->max < 0)
        tpi_refuse(item->site, ".max is negative");
    if (options->min > greatest)
        tpi_refuse(item->site, ".min overflows (%.20Lg)", options->min);
    if (step == 0 || step > SIZE_MAX / 2)
        tpi_refuse(item->site, ".multiple_of must be 1 or more");

    size_t min = options->min > 0 ? (size_t)options->min : 0;
    min += (long double)min < options->min;
    const size_t max = options->max < greatest ? (size_t)options->max : SIZE_MAX / 2;
    item->value = (min + step - 1) / step * step;
    if (item->value > max)
        tpi_refuse(item->site, "no multiple of %zu lies from .min to .max (%zu to %zu)", step, min,
                   max);
    item->step = step;
    item->has_max = !isnan(options->max);
    item->count = (max - item->value) / step + 1;
}

size_t tp_declare_length_(const tp_site_ *site, const tp_options_ *options)
{
    TPI_HARNESS_WORK;
    tpi_item *const item = tpi_add_item(site);
    item->value = 0;
    item->step = 1;
    item->count = SIZE_MAX / 2;
    item->has_max = false;
    if (options)
        bound_length(item, options);

    const tpi_case *const self = tpi_context.current;
    const uint32_t ordinal = tpi_context.counts.lengths++;
    uint64_t number = self->lengths[ordinal % TPI_CASE_LENGTHS];
    if (ordinal >= TPI_CASE_LENGTHS)
        number = tpi_below(tpi_random(self->seed + LENGTH_STREAM, ordinal),
                           (number < LATE_LENGTHS ? number : LATE_LENGTHS) + 1);
    if (number == TPI_GREATEST_LENGTH)
        number = item->count - 1;
    else if (number >= item->count)
        number %= item->count;
    item->number = number;
    item->value += number * item->step;
    tpi_context.seen->longest = tpi_max(tpi_context.seen->longest, item->value);
    return item->value;
}

static tpi_item *choose(const tp_site_ *site, uint64_t count)
{
    tpi_item *const item = tpi_add_item(site);
    const tpi_case *const self = tpi_context.current;
    const uint32_t ordinal = tpi_context.counts.choices++;
    item->count = count;
    item->step = 1;
    if (ordinal < TPI_CASE_CHOICES)
        item->number = self->choices[ordinal] < count ? self->choices[ordinal]
                                                      : self->choices[ordinal] % count;
    else
        item->number = tpi_below(tpi_random(self->seed + CHOICE_STREAM, ordinal), count);
    return item;
}

size_t tp_declare_choice_(const tp_site_ *site, const void *list, size_t count)
{
    TPI_HARNESS_WORK;
    tpi_item *const item = choose(site, count);
    item->value =
        site->type == TP_TYPE_COUNT ? item->number : tpi_load(site->type, list, item->number);
    return item->number;
}

int64_t tp_declare_each_(const tp_site_ *site, int64_t first, int64_t last)
{
    TPI_HARNESS_WORK;
    tpi_declaring(site);
    const uint64_t span = (uint64_t)last - (uint64_t)first;
    if (first > last)
        tpi_refuse(site, "the range is empty (%" PRId64 " to %" PRId64 ")", first, last);
    if (span >= UINT32_MAX)
        tpi_refuse(site, "the range is too large to run every value; use TP_VALUE");
    tpi_item *const item = choose(site, span + 1);
    item->value = (uint64_t)first + item->number;
    return (int64_t)item->value;
}

static bool is_same_bound(long double a, long double b)
{
    return (a == b && !signbit(a) == !signbit(b)) || (isnan(a) && isnan(b));
}

static const tpi_domain *domain_of(const tp_site_ *site, const tp_options_ *options)
{
    struct tpi_resolved_bounds *const last =
        &tpi_context.remembered.domains[tpi_context.counts.operands % TPI_REMEMBERED_DOMAINS];
    if (last->is_set && last->domain.type == site->type && last->finite == options->finite &&
        is_same_bound(last->min, options->min) && is_same_bound(last->max, options->max))
        return &last->domain;
    tpi_domain domain;
    const char *const error = tpi_resolve_domain(options, site->type, &domain);
    if (error)
        tpi_refuse(site, "%s", error);
    *last = (struct tpi_resolved_bounds){true, options->finite, options->min, options->max, domain};
    return &last->domain;
}

void tpi_make_input(tpi_item *item, const tp_options_ *options)
{
    tpi_counts *const counts = &tpi_context.counts;
    item->domain = options ? *domain_of(item->site, options) : *tpi_whole_domain(item->site->type);
    if ((item->site->form & TPI_FORM_BOOL) && !tpi_keep_truth_values(&item->domain))
        tpi_refuse(item->site, "its bounds allow neither false nor true");
    /* The numbers above stand for groups of inputs. */
    item->operand = (uint16_t)(counts->operands++ % TPI_DRAWS);
    item->divisor = 0;
    item->is_string = false;
    if (options && options->exhaustive) {
        if (tpi_is_complex_site(item->site))
            tpi_refuse(item->site, ".exhaustive takes a real type: sweep two inputs, and make the "
                                   "complex numbers of those");
        uint64_t *const own = &counts->exhaustive_products[tpi_is_buffer(item)];
        const uint64_t other = counts->exhaustive_products[!tpi_is_buffer(item)];
        item->divisor = *own ? *own : 1;
        if (__builtin_mul_overflow(item->divisor, tpi_domain_size(&item->domain), own) ||
            *own > (UINT64_C(1) << 32) / (other ? other : 1))
            tpi_refuse(item->site,
                       ".exhaustive inputs may have 2^32 combinations in all; give them bounds");
    }
}

void tp_declare_value_(const tp_site_ *site, const tp_options_ *options, void *value)
{
    TPI_HARNESS_WORK;
    tpi_item *const item = tpi_add_item(site);
    item->type = site->type;
    item->width = tpi_parts_of(site);
    item->is_plane = false;
    tpi_make_input(item, options);
    tpi_fill_input(tpi_context.current, item, 0, item->width, value);
    if (tpi_context.current->surroundings == TPI_ROUND_SCALAR)
        tpi_surround_with_scalar(tpi_load(item->type, value, 0));
}

void tp_drop_case_(void)
{
    tpi_declaring(NULL);
    tpi_leave_body(TPI_DROPPED);
}
