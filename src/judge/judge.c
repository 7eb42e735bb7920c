/* Compares the two observations of a case. */
#include "judge/judge.h"

#include "base/element.h"

#include <math.h>

static void note_distance(tpi_finding *finding, tp_type type, uint64_t distance)
{
    if (distance > finding->max_ulp) {
        finding->max_ulp = distance;
        finding->max_is_integer = !tpi_is_float(type);
    }
}

/* Adds a stretch of one row to `total`. `offset` is the index of the row's first element. */
static void compare_stretch(const tpi_item *item, const void *const rows[TPI_ROLE_COUNT],
                            size_t from, size_t to, size_t offset, tp_comparison *total)
{
    const size_t skipped = from * tpi_size_of(item->type);
    tp_comparison part;
    tp_compare(item->type, (const char *)rows[TPI_REFERENCE] + skipped,
               (const char *)rows[TPI_TESTED] + skipped, to - from, &item->tolerance, &part);
    if (part.mismatches && !total->mismatches)
        total->first = offset + from + part.first;
    total->mismatches += part.mismatches;
    if (part.max_ulp > total->max_ulp)
        total->max_ulp = part.max_ulp;
}

/* Compares all but the elements that both sides left untouched, and returns how many those are. */
static size_t compare_written(const tpi_item *const items[TPI_ROLE_COUNT], tp_comparison *total)
{
    const tpi_item *const item = items[TPI_REFERENCE];
    const uint64_t poisons[] = {tpi_poison_bits(items[TPI_REFERENCE]),
                                tpi_poison_bits(items[TPI_TESTED])};
    size_t untouched = 0;
    *total = (tp_comparison){0};
    for (size_t row = 0; row < item->height; row++) {
        const void *const rows[] = {tpi_row_of(items[TPI_REFERENCE], row),
                                    tpi_row_of(items[TPI_TESTED], row)};
        size_t from = 0;
        for (size_t i = 0; i < item->width; i++) {
            if (tpi_load(item->type, rows[TPI_REFERENCE], i) != poisons[TPI_REFERENCE] ||
                tpi_load(item->type, rows[TPI_TESTED], i) != poisons[TPI_TESTED])
                continue;
            if (from < i)
                compare_stretch(item, rows, from, i, row * item->width, total);
            from = i + 1;
            untouched++;
        }
        compare_stretch(item, rows, from, item->width, row * item->width, total);
    }
    return untouched;
}

static void find_difference(tpi_finding *finding, const tp_site_ *site, tp_type type)
{
    tpi_start_fault(&finding->own_fault, TPI_DIFFERENCE, site);
    finding->own_fault.type = type;
    finding->fault = &finding->own_fault;
}

static void compare_item(tpi_finding *finding, const tpi_item *expected, const tpi_item *actual)
{
    size_t elements = tpi_elements(expected);
    if (elements == 0)
        return;
    /* The reference's tolerance counts: the tested side could inflate its own. */
    if (isinf(expected->tolerance.abs)) {
        finding->not_compared += elements;
        return;
    }
    tp_comparison result;
    const tp_status status =
        expected->height == 1 ? tp_compare(expected->type, expected->data, actual->data, elements,
                                           &expected->tolerance, &result)
                              : tp_compare_2d(expected->type, expected->data, expected->data_stride,
                                              actual->data, actual->data_stride, expected->width,
                                              expected->height, &expected->tolerance, &result);
    if (status != TP_OK) {
        tpi_start_fault(&finding->own_fault, TPI_MISUSE, expected->site);
        TPI_SET_TEXT(finding->own_fault.text, tp_status_text(status));
        finding->fault = &finding->own_fault;
        return;
    }
    const tpi_item *const items[] = {expected, actual};
    /* The two poisons are far apart, so only a large distance can hide an untouched element. */
    const uint64_t poison_distance = 0x40;
    if (expected->poisoned && (result.mismatches || result.max_ulp >= poison_distance))
        elements -= compare_written(items, &result);

    finding->compared += elements;
    if (!result.mismatches) {
        note_distance(finding, expected->type, result.max_ulp);
        return;
    }
    find_difference(finding, expected->site, expected->type);
    memcpy(finding->items, items, sizeof items);
    finding->max_ulp = result.max_ulp;
    finding->elements = tpi_elements(expected);
    finding->mismatches = result.mismatches;
    finding->first = result.first;
}

static void diverge(tpi_finding *finding, const tp_site_ *site)
{
    tpi_start_fault(&finding->own_fault, TPI_DIVERGED, site);
    finding->fault = &finding->own_fault;
}

/* Each side has its own copy of a site. */
static bool same_site(const tp_site_ *a, const tp_site_ *b)
{
    return a == b || (a->kind == b->kind && a->type == b->type && strcmp(a->name, b->name) == 0);
}

static void compare_items(tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    for (size_t i = 0; i < reference->item_count && !finding->fault; i++) {
        const tpi_item *const expected = &reference->items[i];
        const tpi_item *const actual = &tested->items[i];
        if (i == tested->item_count || !same_site(expected->site, actual->site)) {
            diverge(finding, expected->site);
        } else if (expected->width != actual->width || expected->height != actual->height) {
            tpi_start_fault(&finding->own_fault, TPI_COUNTS, expected->site);
            finding->own_fault.counts.reference = tpi_elements(expected);
            finding->own_fault.counts.tested = tpi_elements(actual);
            finding->fault = &finding->own_fault;
        } else if (tpi_is_compared(expected)) {
            compare_item(finding, expected, actual);
        }
    }
    if (!finding->fault && tested->item_count > reference->item_count)
        diverge(finding, tested->items[reference->item_count].site);
}

static tp_comparison compare_result(const tpi_result *expected, const tpi_result *actual)
{
    tp_comparison result = {0};
    if (expected->bits != actual->bits &&
        tp_compare(expected->site->type, &expected->bits, &actual->bits, 1, &expected->tolerance,
                   &result) != TP_OK)
        result.mismatches = 1;
    return result;
}

/* Describes the results of one site, of which number `at` of all results is the first to differ. */
static void find_result_difference(tpi_finding *finding, size_t at, size_t count)
{
    const tpi_result *const expected = finding->seen[TPI_REFERENCE]->results;
    const tpi_result *const actual = finding->seen[TPI_TESTED]->results;
    const tp_site_ *const site = expected[at].site;
    find_difference(finding, site, site->type);
    finding->results[TPI_REFERENCE] = &expected[at];
    finding->results[TPI_TESTED] = &actual[at];
    finding->max_ulp = compare_result(&expected[at], &actual[at]).max_ulp;
    finding->elements = finding->mismatches = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == at)
            finding->first = finding->elements;
        if (expected[i].site != site)
            continue;
        finding->elements++;
        finding->mismatches += compare_result(&expected[i], &actual[i]).mismatches;
    }
}

static void compare_results(tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    const tpi_observation *const longer =
        reference->result_count > tested->result_count ? reference : tested;
    const size_t count = (longer == tested ? reference : tested)->result_count;
    for (size_t i = 0; i < count; i++) {
        const tpi_result *const expected = &reference->results[i];
        if (!same_site(expected->site, tested->results[i].site)) {
            diverge(finding, expected->site);
            return;
        }
        if (isinf(expected->tolerance.abs)) {
            finding->not_compared++;
            continue;
        }
        const tp_comparison result = compare_result(expected, &tested->results[i]);
        if (result.mismatches) {
            find_result_difference(finding, i, count);
            return;
        }
        finding->compared++;
        note_distance(finding, expected->site->type, result.max_ulp);
    }
    if (longer->result_count > count)
        diverge(finding, longer->results[count].site);
}

static const tpi_known *find_known(const tpi_finding *finding, const tp_tier tiers[TPI_ROLE_COUNT])
{
    const tpi_role blamed = finding->in_reference ? TPI_REFERENCE : TPI_TESTED;
    const tpi_usage *const usage = &finding->seen[blamed]->usage;
    tpi_tier_set running = tpi_tier_bit(tiers[blamed]);
    if (usage->chosen && !usage->asked)
        running |= tpi_tier_bit(tpi_best_tier(usage->chosen));
    /* A side that crashed may not have reached its tp_known. */
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        for (size_t i = 0; i < finding->seen[role]->known_count; i++) {
            const tpi_known *const known = &finding->seen[role]->known[i];
            if (known->holds && (known->tiers & running))
                return known;
        }
    return NULL;
}

static void find_fault(tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    /* A record that keeps only a digest reports a difference itself. That is the tier's fault. */
    finding->in_reference = reference->fault && !tpi_is_comparison(reference->fault->kind);
    if (reference->fault || tested->fault) {
        finding->fault = finding->in_reference || !tested->fault ? reference->fault : tested->fault;
    } else if (reference->ending == TPI_FINISHED && tested->ending == TPI_FINISHED) {
        /* Results come first: a wrong length explains the arrays that follow from it. */
        compare_results(finding);
        if (!finding->fault)
            compare_items(finding);
    } else if (reference->ending == tested->ending || tested->ending >= TPI_SKIPPED ||
               reference->ending >= TPI_SKIPPED) {
        finding->ending = reference->ending > tested->ending ? reference->ending : tested->ending;
    } else {
        diverge(finding, NULL);
    }
}

void tpi_judge_in_full(tpi_finding *finding, const tp_tier tiers[TPI_ROLE_COUNT])
{
    find_fault(finding);
    if (!finding->fault || finding->fault->kind == TPI_MISUSE || finding->fault->kind == TPI_HANG)
        return;
    finding->known = find_known(finding, tiers);
    if (finding->known)
        finding->fault = NULL;
}

uint64_t tpi_found_bits(const tpi_finding *finding, tpi_role role, size_t index)
{
    const tpi_item *const item = finding->items[role];
    if (!item)
        return finding->results[role]->bits;
    return tpi_load(item->type, tpi_row_of(item, index / item->width), index % item->width);
}

bool tpi_found_unwritten(const tpi_finding *finding, tpi_role role, size_t index)
{
    const tpi_item *const item = finding->items[role];
    return item && item->poisoned && tpi_found_bits(finding, role, index) == tpi_poison_bits(item);
}

size_t tpi_next_mismatch(const tpi_finding *finding, size_t index)
{
    const size_t stretch = 256;
    const tpi_item *const item = finding->items[TPI_REFERENCE];
    if (index <= finding->first)
        return finding->first;
    while (item && index < finding->elements) {
        const size_t row = index / item->width;
        const size_t from = index % item->width;
        const size_t to = from + stretch < item->width ? from + stretch : item->width;
        const void *const rows[] = {tpi_row_of(item, row),
                                    tpi_row_of(finding->items[TPI_TESTED], row)};
        tp_comparison result = {0};
        compare_stretch(item, rows, from, to, row * item->width, &result);
        if (result.mismatches && !(tpi_found_unwritten(finding, TPI_REFERENCE, result.first) &&
                                   tpi_found_unwritten(finding, TPI_TESTED, result.first)))
            return result.first;
        index = result.mismatches ? result.first + 1 : index + to - from;
    }
    return finding->elements;
}
