/* Compares the two observations of a case. */
#include "judge/judge.h"

#include "base/arithmetic.h"
#include "base/element.h"
#include "case/exceptions.h"
#include "case/limits.h"
#include "judge/symptom.h"

#include <math.h>

static void note_distance(tpi_finding *finding, tp_type type, uint64_t distance)
{
    if (distance > finding->max_ulp) {
        finding->max_ulp = distance;
        finding->max_is_integer = !tpi_is_float(type);
    }
}

/* Two runs of an output, and what may lie between them. */
typedef struct output_pair {
    const tpi_item *const *items;
    const tp_tolerance *limits;
} output_pair;

static const void *address_of(const tpi_item *item, size_t row, size_t column)
{
    return (const char *)tpi_row_of(item, row) + column * tpi_size_of(item->type);
}

/* 0 if the real part of a complex number is further off than the imaginary one, else 1. */
static size_t further_part(output_pair both, size_t row, size_t column)
{
    const tp_tolerance exact = {
        .mask = both.limits->mask, .nan = both.limits->nan, .zero = both.limits->zero};
    tp_comparison parts;
    tp_compare(both.items[TPI_REFERENCE]->type, address_of(both.items[TPI_REFERENCE], row, column),
               address_of(both.items[TPI_TESTED], row, column), 2, &exact, &parts);
    return parts.worst;
}

/* Adds `count` elements of a row to `total`, from the component in `column` on. */
static void compare_as(tp_type type, output_pair both, size_t row, size_t column, size_t count,
                       tp_comparison *total)
{
    const tpi_item *const item = both.items[TPI_REFERENCE];
    const tp_tolerance limits = tpi_limits_from(item, both.limits, row * item->width + column);
    tp_comparison part;
    tp_compare(type, address_of(item, row, column), address_of(both.items[TPI_TESTED], row, column),
               count, &limits, &part);
    if (part.mismatches && !total->mismatches) {
        column += part.first << tpi_is_complex(type);
        total->first = row * item->width + column +
                       (tpi_is_complex(type) ? further_part(both, row, column) : 0);
    }
    total->mismatches += part.mismatches;
    if (part.max_ulp > total->max_ulp)
        total->max_ulp = part.max_ulp;
}

/* Adds a stretch of one row to `total`. Half of a complex number at either end is a real one. */
static void compare_stretch(output_pair both, size_t row, size_t from, size_t to,
                            tp_comparison *total)
{
    const tpi_item *const item = both.items[TPI_REFERENCE];
    const size_t parts = tpi_parts_of(item->site);
    if (from < to && from % parts)
        compare_as(item->type, both, row, from++, 1, total);
    if (to - from >= parts)
        compare_as(tpi_element_type(item), both, row, from, (to - from) / parts, total);
    if ((to - from) % parts)
        compare_as(item->type, both, row, to - 1, 1, total);
}

static tpi_excuses excuses_of(const tpi_finding *finding)
{
    return (tpi_excuses){finding->seen, finding->excused_tiers};
}

static size_t next_excused(const tpi_finding *finding, const tpi_item *expected, size_t index)
{
    const tpi_excuses excuses = excuses_of(finding);
    return tpi_next_excused(&excuses, (size_t)(expected - finding->seen[TPI_REFERENCE]->items),
                            index);
}

/* Takes what the tp_known declarations expect of a fault. False if they do not excuse it. */
static bool excuse(tpi_finding *finding, const tpi_excuses *excuses, tp_known_kind_ kind)
{
    const tpi_known *const known = tpi_find_known(excuses, kind);
    if (known) {
        finding->known = known;
        finding->known_kinds |= 1U << kind;
    }
    return known;
}

/* What comparing all but the elements that are excused, or that both sides left untouched, finds.
 */
typedef struct the_rest {
    tp_comparison total;
    tp_comparison of_excused;
    size_t left_out;
} the_rest;

static void compare_rest_of_row(const tpi_finding *finding, output_pair both, size_t row,
                                size_t from, size_t to, the_rest *rest)
{
    const tpi_item *const item = both.items[TPI_REFERENCE];
    const void *const values = tpi_row_of(item, row);
    const uint64_t poison = tpi_poison_bits(item);
    const size_t offset = row * item->width;
    size_t excused = next_excused(finding, item, offset + from);
    for (size_t i = from; i < to; i++) {
        const bool is_untouched =
            tpi_load(item->type, values, i) == poison && tpi_is_untouched(both.items, row, i);
        if (offset + i == excused) {
            compare_stretch(both, row, i, i + !is_untouched, &rest->of_excused);
            excused = next_excused(finding, item, excused + 1);
        } else if (!is_untouched) {
            continue;
        }
        compare_stretch(both, row, from, i, &rest->total);
        from = i + 1;
        rest->left_out++;
    }
    compare_stretch(both, row, from, to, &rest->total);
}

/* Returns how many elements it leaves out. */
static size_t compare_the_rest(tpi_finding *finding, output_pair both, tp_comparison *total)
{
    the_rest rest = {0};
    for (size_t row = 0; row < both.items[TPI_REFERENCE]->height; row++)
        compare_rest_of_row(finding, both, row, 0, both.items[TPI_REFERENCE]->width, &rest);
    if (rest.of_excused.mismatches) {
        const tpi_excuses excuses = excuses_of(finding);
        excuse(finding, &excuses, TPI_KNOWN_ELEMENT);
    }
    *total = rest.total;
    return rest.left_out;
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
    const tpi_item *const items[] = {expected, actual};
    const tp_tolerance limits = tpi_limits_of(items);
    tp_comparison result;
    const tp_status status = tpi_compare_items(items, &limits, &result);
    if (status != TP_OK) {
        tpi_start_fault(&finding->own_fault, TPI_MISUSE, expected->site);
        TPI_SET_TEXT(finding->own_fault.text, tp_status_text(status));
        finding->fault = &finding->own_fault;
        return;
    }
    /* The two poisons are far apart, so only a large distance can hide an untouched element. */
    const uint64_t poison_distance = 0x40;
    if ((expected->poisoned && (result.mismatches || result.max_ulp >= poison_distance)) ||
        (result.mismatches &&
         (tpi_is_complex_site(expected->site) || next_excused(finding, expected, 0) != SIZE_MAX)))
        elements -= compare_the_rest(finding, (output_pair){items, &limits}, &result);

    finding->compared += tpi_excess(elements, expected->unbounded);
    finding->not_compared += tpi_min(elements, expected->unbounded);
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
    finding->limits = limits;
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
    while (finding->next_item < reference->item_count && !finding->fault) {
        const size_t i = finding->next_item++;
        const tpi_item *const expected = &reference->items[i];
        const tpi_item *const actual = &tested->items[i];
        if (i >= tested->item_count || !same_site(expected->site, actual->site)) {
            diverge(finding, expected->site);
        } else if (expected->width != actual->width || expected->height != actual->height) {
            tpi_start_fault(&finding->own_fault, TPI_COUNTS, expected->site);
            finding->own_fault.counts.reference =
                tpi_elements(expected) / tpi_parts_of(expected->site);
            finding->own_fault.counts.tested = tpi_elements(actual) / tpi_parts_of(actual->site);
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

static void find_result_difference(tpi_finding *finding, size_t at)
{
    const tpi_result *const expected = &finding->seen[TPI_REFERENCE]->results[at];
    const tpi_result *const actual = &finding->seen[TPI_TESTED]->results[at];
    find_difference(finding, expected->site, expected->site->type);
    finding->results[TPI_REFERENCE] = expected;
    finding->results[TPI_TESTED] = actual;
    finding->max_ulp = compare_result(expected, actual).max_ulp;
    finding->first = 0;
    finding->elements = finding->mismatches = 1;
}

void tpi_count_differing_results(tpi_finding *finding)
{
    const tpi_result *const expected = finding->seen[TPI_REFERENCE]->results;
    const tpi_result *const actual = finding->seen[TPI_TESTED]->results;
    const tpi_result *const found = finding->results[TPI_REFERENCE];
    if (!found)
        return;
    finding->elements = finding->mismatches = 0;
    for (size_t i = 0; i < tpi_min(finding->seen[TPI_REFERENCE]->result_count,
                                   finding->seen[TPI_TESTED]->result_count);
         i++) {
        if (&expected[i] == found)
            finding->first = finding->elements;
        if (expected[i].site != found->site)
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
    while (finding->next_result < count) {
        const size_t i = finding->next_result++;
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
            find_result_difference(finding, i);
            return;
        }
        finding->compared++;
        note_distance(finding, expected->site->type, result.max_ulp);
    }
    if (longer->result_count > count)
        diverge(finding, longer->results[count].site);
}

/* Makes the first of a side's own faults that nothing excuses the finding's. */
static void find_own_fault(tpi_finding *finding, tpi_role role, const tpi_excuses *excuses)
{
    const tpi_observation *const seen = finding->seen[role];
    for (size_t i = 0; i < seen->fault_count && !finding->fault; i++) {
        const tpi_fault_kind kind = seen->fault[i].kind;
        const tpi_fault_class class = tpi_class_of_fault(kind);
        /* A record's digest does not say which element differs. */
        const bool is_excused =
            class == TPI_DAMAGE
                ? excuse(finding, excuses, TPI_KNOWN_FAULT)
                : class == TPI_WRONG_VALUE &&
                      (excuse(finding, excuses, TPI_KNOWN_VALUES) ||
                       (kind == TPI_DIFFERENCE && excuse(finding, excuses, TPI_KNOWN_ELEMENT)));
        finding->fault = is_excused ? NULL : &seen->fault[i];
    }
}

/* False if a fault leaves no values to compare. */
static bool find_own_faults(tpi_finding *finding, const tp_tier tiers[TPI_ROLE_COUNT])
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    const tpi_excuses excuses[] = {
        tpi_excuses_for(finding->seen, TPI_REFERENCE, tiers[TPI_REFERENCE]), excuses_of(finding)};
    /* A record that keeps only a digest reports a difference itself. That is the tier's fault. */
    const bool differs = reference->fault && tpi_is_comparison(reference->fault->kind);
    if (!differs)
        find_own_fault(finding, TPI_REFERENCE, &excuses[TPI_REFERENCE]);
    finding->in_reference = finding->fault;
    find_own_fault(finding, TPI_TESTED, &excuses[TPI_TESTED]);
    if (differs)
        find_own_fault(finding, TPI_REFERENCE, &excuses[TPI_TESTED]);
    return !finding->fault && finding->known_kinds == 1U << TPI_KNOWN_FAULT &&
           reference->has_returned && tested->has_returned;
}

/* Where padding differs by tier, an output may fit over its input on one side only, and a buffer
 * may pass the memory limit on one side only. The two have then not run the same case. */
static bool layouts_diverge(const tpi_observation *reference, const tpi_observation *tested)
{
    if (!tested->usage.layout_asked && !tested->usage.asked)
        return false;
    const size_t common = tpi_min(reference->item_count, tested->item_count);
    for (size_t i = 0; i < common; i++) {
        const tpi_item *const a = &reference->items[i];
        const tpi_item *const b = &tested->items[i];
        if (tpi_is_buffer(a) && tpi_is_buffer(b) &&
            (a->aliased != b->aliased || a->overlap != b->overlap))
            return true;
    }
    const tpi_observation *const further = reference->item_count > common ? reference : tested;
    return (further == tested ? reference : tested)->ending == TPI_TOO_LARGE &&
           further->item_count > common && tpi_is_buffer(&further->items[common]);
}

static void find_differences(tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    if (reference->ending < TPI_SKIPPED && tested->ending < TPI_SKIPPED &&
        layouts_diverge(reference, tested)) {
        finding->ending = TPI_TOO_LARGE;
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
    const tpi_excuses excuses = tpi_excuses_for(finding->seen, TPI_TESTED, tiers[TPI_TESTED]);
    finding->excused_tiers = excuses.tiers;
    if ((finding->seen[TPI_REFERENCE]->fault || finding->seen[TPI_TESTED]->fault) &&
        !find_own_faults(finding, tiers))
        return;
    find_differences(finding);
    tpi_count_differing_results(finding);
    if (finding->fault && tpi_is_comparison(finding->fault->kind) &&
        excuse(finding, &excuses, TPI_KNOWN_VALUES)) {
        finding->fault = NULL;
        finding->compared = finding->not_compared = finding->max_ulp = 0;
    }
}

void tpi_judge_exceptions(tpi_finding *finding, unsigned raised, tp_tier tier)
{
    const tpi_excuses excuses = tpi_excuses_for(finding->seen, TPI_TESTED, tier);
    if (excuse(finding, &excuses, TPI_KNOWN_FAULT))
        return;
    tpi_start_fault(&finding->own_fault, TPI_FP_EXCEPTION, NULL);
    TPI_SET_TEXT(finding->own_fault.text, tpi_exception_name(raised));
    finding->fault = &finding->own_fault;
}

bool tpi_find_next_difference(tpi_finding *finding)
{
    const tpi_fault_kind kind = finding->fault->kind;
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    const tpi_excuses excuses = excuses_of(finding);
    const bool is_own =
        finding->fault != &finding->own_fault && !finding->next_result && !finding->next_item;
    if ((is_own ? tpi_class_of_fault(kind) != TPI_DAMAGE : kind != TPI_DIFFERENCE) ||
        tested->same_as_reference || tested == finding->seen[TPI_REFERENCE] ||
        !tested->has_returned || !finding->seen[TPI_REFERENCE]->has_returned ||
        tpi_find_known(&excuses, TPI_KNOWN_VALUES))
        return false;
    finding->fault = NULL;
    finding->in_reference = false;
    finding->items[TPI_REFERENCE] = finding->items[TPI_TESTED] = NULL;
    finding->results[TPI_REFERENCE] = finding->results[TPI_TESTED] = NULL;
    find_differences(finding);
    return finding->fault;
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

static size_t next_of_any_severity(const tpi_finding *finding, size_t index)
{
    const size_t stretch = 256;
    const tpi_item *const item = finding->items[TPI_REFERENCE];
    if (index <= finding->first)
        return finding->first;
    if (!item)
        return finding->elements;
    const output_pair both = {finding->items, &finding->limits};
    const size_t parts = tpi_parts_of(item->site);
    for (index = tpi_round_up(index, parts); index < finding->elements;) {
        const size_t row = index / item->width;
        const size_t from = index % item->width;
        const size_t to = tpi_min(from + stretch, item->width);
        tp_comparison result = {0};
        compare_stretch(both, row, from, to, &result);
        index += to - from;
        if (!result.mismatches)
            continue;
        const size_t column = result.first % item->width / parts * parts;
        the_rest rest = {0};
        compare_rest_of_row(finding, both, row, column, column + parts, &rest);
        if (rest.total.mismatches)
            return rest.total.first;
        index = row * item->width + column + parts;
    }
    return finding->elements;
}

size_t tpi_next_mismatch(const tpi_finding *finding, size_t index)
{
    index = next_of_any_severity(finding, index);
    while (finding->severities && index < finding->elements &&
           !(finding->severities & tpi_severity_bit(tpi_severity_at(finding, index))))
        index = next_of_any_severity(finding, index + 1);
    return index;
}
