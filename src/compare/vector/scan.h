/* Compares two planes: equal bytes are skipped, then groups are screened, and only the vectors of a
 * group in doubt are compared lane by lane. */
#ifndef TPI_COMPARE_VECTOR_SCAN_H
#define TPI_COMPARE_VECTOR_SCAN_H

#include "compare/vector/match.h"
#include "fpenv/control.h"

/* After a group fails the screen, this much is compared without it: the next often fails too. */
enum {
    JUDGED_BYTES = 4 * GROUP_BYTES,
};

/* The flags of those `unsure` lanes that match after all. */
OUTLINE uint64_t settle(const tpi_rule *rule, bool is_complex, vector expected, vector actual,
                        uint64_t unsure)
{
    uint64_t matching = 0;
    while (unsure) {
        const uint64_t before = unsure;
        const size_t lane = pop_lane(tpi_size_of(rule->type), &unsure);
        uint64_t distance;
        const size_t offset = lane * tpi_size_of(rule->type);
        if (is_complex ? tpi_rule_matches_complex(rule, (char *)&expected + offset,
                                                  (char *)&actual + offset, &distance)
                       : tpi_rule_matches(rule, tpi_load(rule->type, &expected, lane),
                                          tpi_load(rule->type, &actual, lane), &distance))
            matching |= before ^ unsure;
    }
    return matching;
}

/* Records the lanes flagged in `mismatches`; lane 0 is element `index`. Each lane of `*worst` holds
 * the largest distance of a mismatch so far. */
INLINE void record(size_t size, size_t index, vector distance, uint64_t mismatches, vector *worst,
                   tp_comparison *result)
{
    if (!result->mismatches) {
        uint64_t flags = mismatches;
        result->first = result->worst = index + pop_lane(size, &flags);
    }
    result->mismatches += count_lanes(size, mismatches);
    uint64_t worse = mismatches & flags_of(is_above(size, distance, *worst));
    while (__builtin_expect(worse != 0, 0)) {
        const size_t lane = pop_lane(size, &worse);
        result->worst = index + lane;
        *worst = splat(size, distance[lane * size / 8] >> (lane * size % 8 * 8));
        worse &= flags_of(is_above(size, distance, *worst));
    }
}

/* Returns the end of the groups from `at` on that are equal or pass the screen, and raises
 * `*widest` to their distances. A row's last group overlaps the one before. */
INLINE size_t skip_passing_groups(tp_type layout, method how, const lane_rule *lanes, rows row,
                                  size_t at, vector *widest)
{
    const size_t size = tpi_size_of(layout);
    while (at < row.bytes && row.bytes >= GROUP_BYTES) {
        at = skip_equal_groups(size << how.is_complex, row, at);
        const size_t start = least(at, row.bytes - GROUP_BYTES);
        screen seen = {{0}, {0}, {0}};
        UNROLLED
        for (size_t offset = 0; offset < GROUP_BYTES; offset += VECTOR_BYTES)
            screen_pair(layout, how, lanes, load_pair(row, start + offset), &seen);
        if (!screen_passes(layout, how.bounded, lanes, &seen))
            break;
        *widest = maximum(size, *widest, seen.furthest);
        if (start == row.bytes - GROUP_BYTES)
            return row.bytes;
        at = aligned_end(size << how.is_complex, row, at);
    }
    return at;
}

/* One comparison, and the row and byte before which all is equal. */
typedef struct task {
    tp_type type;
    const tp_tolerance *tolerance;
    const tpi_planes *planes;
    size_t y;
    size_t at;
} task;

INLINE void scan(tp_type layout, method how, const task *work, tp_comparison *restrict result)
{
    const size_t size = tpi_size_of(layout);
    const tpi_planes planes = *work->planes;
    const tpi_rule rule = tpi_rule_of(work->type, work->tolerance);
    const lane_rule lanes = lane_rule_of(layout, how.bounded, &rule);
    const uint64_t counted = tpi_rule_allows_all(&rule) ? 0 : UINT64_MAX;
    vector widest = {0};
    vector worst = {0};
    for (size_t y = work->y, at = work->at; y < planes.height; y++, at = 0) {
        const rows row = rows_of(&planes, y);
        while (at < row.bytes) {
            at = skip_passing_groups(layout, how, &lanes, row, at, &widest);
            const size_t end = least(at + JUDGED_BYTES, row.bytes);
            for (; at < end; at += VECTOR_BYTES) {
                const pair both = load_next(row, &at);
                const lane_matches matched = match_pair(layout, how, &lanes, both);
                widest = maximum(size, widest, matched.distance);
                uint64_t mismatches = flags_of(matched.mismatch) & counted;
                if (how.bounded && mismatches && __builtin_expect(any_bit(matched.unsure), 0))
                    mismatches ^= settle(&rule, how.is_complex, both.expected, both.actual,
                                         flags_of(matched.unsure));
                if (mismatches)
                    record(size, (y * row.bytes + at) / size, matched.distance, mismatches, &worst,
                           result);
            }
        }
    }
    result->first >>= how.is_complex;
    result->worst >>= how.is_complex;
    result->max_ulp = whole_distance(layout, largest_lane(size, widest));
}

/* Rows of less than a group are screened all together. False if they need a scan. */
INLINE bool glance(tp_type layout, method how, const task *work, tp_comparison *result)
{
    const tpi_rule rule = tpi_rule_of(work->type, work->tolerance);
    const lane_rule lanes = lane_rule_of(layout, how.bounded, &rule);
    screen seen = {{0}, {0}, {0}};
    for (size_t at = 0; at < work->planes->row_bytes; at += VECTOR_BYTES)
        for (size_t y = 0; y < work->planes->height; y++)
            screen_pair(layout, how, &lanes, load_covering(rows_of(work->planes, y), at), &seen);
    result->max_ulp = largest_lane(tpi_size_of(layout), seen.furthest);
    return screen_passes(layout, how.bounded, &lanes, &seen);
}

/* The scan is a function of its own so that short rows do not pay for its set-up. */
#define DEFINE_COMPARER(name, layout, ...)                                     \
    OUTLINE void scan_##name(const task *work, tp_comparison *restrict result) \
    {                                                                          \
        scan(layout, (method){__VA_ARGS__}, work, result);                     \
    }                                                                          \
    OUTLINE void name(const task *work, tp_comparison *result)                 \
    {                                                                          \
        if (work->planes->row_bytes >= GROUP_BYTES ||                          \
            !glance(layout, (method){__VA_ARGS__}, work, result))              \
            scan_##name(work, result);                                         \
    }
#define DEFINE_COMPARERS(layout)                             \
    DEFINE_COMPARER(by_steps_##layout, layout, false, false) \
    DEFINE_COMPARER(by_bounds_##layout, layout, true, false)
LAYOUTS(DEFINE_COMPARERS)
DEFINE_COMPARER(by_steps_TP_COMPLEX_F32, TP_F32, false, true)
DEFINE_COMPARER(by_steps_TP_COMPLEX_F64, TP_F64, false, true)
DEFINE_COMPARER(by_bounds_TP_COMPLEX_F32, TP_F32, true, true)
DEFINE_COMPARER(by_bounds_TP_COMPLEX_F64, TP_F64, true, true)

#define COMPARER_ROW(layout) [layout] = {by_steps_##layout, by_bounds_##layout},
static void (*const comparers[][2])(const task *, tp_comparison *) = {
    LAYOUTS(COMPARER_ROW) COMPARER_ROW(TP_COMPLEX_F32) COMPARER_ROW(TP_COMPLEX_F64)};

OUTLINE void compare_from(tp_type type, const tp_tolerance *tolerance, const tpi_planes *planes,
                          size_t y, size_t at, tp_comparison *result)
{
    const task work = {type, tolerance, planes, y, at};
    const tpi_rule rule = tpi_rule_of(type, tolerance);
    const tp_type layout = planes->is_complex ? tpi_complex_of(type) : layout_of(type);
    if (!needs_bounds(type, &rule)) {
        comparers[layout][false](&work, result);
        return;
    }
    const uint32_t saved = tpi_fp_enter_default();
    comparers[layout][true](&work, result);
    tpi_fp_leave_default(saved);
}

INLINE bool short_rows_differ(const tpi_planes *planes, size_t height)
{
    vector changed = {0};
    for (size_t at = 0; at < planes->row_bytes; at += VECTOR_BYTES)
        for (size_t y = 0; y < height; y++)
            changed |= changed_bits(load_covering(rows_of(planes, y), at));
    return any_bit(changed);
}

OUTLINE void compare_rows(tp_type type, const tp_tolerance *tolerance, const tpi_planes *planes,
                          tp_comparison *result)
{
    if (planes->row_bytes < GROUP_BYTES) {
        if (short_rows_differ(planes, planes->height))
            compare_from(type, tolerance, planes, 0, 0, result);
        return;
    }
    for (size_t y = 0; y < planes->height; y++) {
        const rows row = rows_of(planes, y);
        const size_t at = skip_equal_groups(tpi_size_of(type) << planes->is_complex, row, 0);
        if (at + GROUP_BYTES <= row.bytes || group_differs(row, row.bytes - GROUP_BYTES)) {
            compare_from(type, tolerance, planes, y, at, result);
            return;
        }
    }
}

/* One short array is the commonest call, and needs no stack frame. */
OUTLINE void compare_planes(tp_type type, const tp_tolerance *tolerance, const tpi_planes *planes,
                            tp_comparison *result)
{
    if (planes->height > 1 || planes->row_bytes >= GROUP_BYTES)
        compare_rows(type, tolerance, planes, result);
    else if (short_rows_differ(planes, 1))
        compare_from(type, tolerance, planes, 0, 0, result);
}

#endif
