/* What `tierparity merge` asks of its reports as a set, and how their sweeps add up. */
#include "cli/shards.h"

#include "cli/combine.h"
#include "engine/shard.h"

#include <inttypes.h>
#include <stdio.h>

#define TPI_EACH_PART(part, parts)                                                            \
    for (const tpi_report *part = (parts)->reports; part < (parts)->reports + (parts)->count; \
         part++)

static const char *path_of(const tpi_parts *parts, const tpi_report *part)
{
    return parts->paths[part - parts->reports];
}

/* Whether two runs are shards of one split of one suite. */
static bool are_siblings(const tpi_run *a, const tpi_run *b)
{
    return a->shard_count > 1 && a->shard_count == b->shard_count &&
           a->architecture == b->architecture &&
           strcmp(basename(a->program), basename(b->program)) == 0;
}

/* Reports that do not belong together */

/* An emulator is slow, so a shard that ran only there may have had less effort. */
static bool is_native(const tpi_report *part)
{
    for (size_t i = 0; i < part->count; i++)
        if (tpi_was_started(&part->verdicts[i]) && !part->verdicts[i].emulated)
            return true;
    return false;
}

static bool are_alike(const tpi_parts *parts, const tpi_report *a, const tpi_report *b,
                      char error[TPI_TEXT_SIZE])
{
    if (a->run.seed != b->run.seed)
        return tpi_fail_with(error,
                             "%.256s has seed %" PRIu64 ", and %.256s has %" PRIu64
                             "; give every shard the same TIERPARITY_SEED",
                             path_of(parts, a), a->run.seed, path_of(parts, b), b->run.seed);
    if (a->run.effort == b->run.effort && a->run.soak_limit != b->run.soak_limit)
        return tpi_fail_with(error,
                             "%.256s and %.256s were given unlike times; give every shard the same "
                             "TIERPARITY_EFFORT",
                             path_of(parts, a), path_of(parts, b));
    return a->run.effort == b->run.effort ||
           tpi_fail_with(error,
                         "%.256s has %s effort, and %.256s has %s; give every shard the same "
                         "TIERPARITY_EFFORT",
                         path_of(parts, a), tpi_effort_names[a->run.effort], path_of(parts, b),
                         tpi_effort_names[b->run.effort]);
}

bool tpi_can_merge(const tpi_parts *parts, char error[TPI_TEXT_SIZE])
{
    TPI_EACH_PART(part, parts) {
        if (part->run.replay)
            return tpi_fail_with(error,
                                 "%.500s is the report of a replay, which runs only one case; run "
                                 "the suite without TIERPARITY_REPLAY",
                                 path_of(parts, part));
        for (const tpi_report *earlier = parts->reports; earlier < part; earlier++)
            if (are_siblings(&earlier->run, &part->run) && is_native(earlier) && is_native(part) &&
                !are_alike(parts, earlier, part, error))
                return false;
    }
    return true;
}

/* Sweeps */

static bool is_piece(const tpi_verdict *verdict)
{
    return verdict && verdict->outcome == TPI_PASSED && tpi_swept_in_part(verdict);
}

/* Of all the runs of one portion of a sweep, the one that did most. Null if there is none. */
static const tpi_verdict *find_piece(const tpi_parts *parts, const tpi_verdict *like,
                                     unsigned portion, unsigned shard_count)
{
    const tpi_verdict *best = NULL;
    TPI_EACH_PART(part, parts) {
        const tpi_verdict *const found =
            part->run.shard_count == shard_count ? tpi_find_verdict(part, like) : NULL;
        if (is_piece(found) && found->sweep.portion == portion &&
            (!best || found->sweep.done > best->sweep.done))
            best = found;
    }
    return best;
}

/* The portions of splits into different numbers of shards overlap, so each split has its own sum.
 */
static void join_sweep(tpi_verdict *verdict, const tpi_parts *parts, unsigned shard_count)
{
    const tpi_verdict *const first = find_piece(parts, verdict, 0, shard_count);
    if (!first)
        return;
    tpi_verdict sum;
    tpi_copy_verdict(&sum, first);
    for (unsigned portion = 1; portion < shard_count; portion++) {
        const tpi_verdict *const piece = find_piece(parts, verdict, portion, shard_count);
        if (piece)
            tpi_add_sweep(&sum, piece);
    }
    if (sum.sweep.done < verdict->sweep.done) {
        tpi_free_verdict(&sum);
        return;
    }
    tpi_free_verdict(verdict);
    *verdict = sum;
}

void tpi_join_sweeps(tpi_report *whole, const tpi_parts *parts)
{
    for (tpi_verdict *each = whole->verdicts; each < whole->verdicts + whole->count; each++)
        TPI_EACH_PART(part, parts)
            if (is_piece(each) && is_piece(tpi_find_verdict(part, each)) &&
                tpi_find_verdict(part, each)->sweep.portion == 0)
                join_sweep(each, parts, part->run.shard_count);
}

/* What ran nowhere */

/* `like` may be null. Otherwise that shard must have been able to run it. */
static bool has_shard(const tpi_parts *parts, const tpi_run *of, unsigned shard,
                      const tpi_verdict *like)
{
    TPI_EACH_PART(part, parts) {
        if (part->run.shard != shard || !are_siblings(&part->run, of))
            continue;
        const tpi_verdict *const found = like ? tpi_find_verdict(part, like) : NULL;
        if (!like || (found && tpi_was_started(found)))
            return true;
    }
    return false;
}

/* The first shard that has_shard does not find, or 0. */
static unsigned find_missing_shard(const tpi_parts *parts, const tpi_run *of,
                                   const tpi_verdict *like)
{
    for (unsigned shard = 1; of->shard_count > 1 && shard <= of->shard_count; shard++)
        if (!has_shard(parts, of, shard, like))
            return shard;
    return 0;
}

/* Whether `is_wanted` holds for any tier of the test and parameter. */
static bool has_tier(const tpi_report *report, const tpi_verdict *like,
                     bool (*is_wanted)(const tpi_verdict *))
{
    tpi_verdict other = *like;
    for (other.tier = 0; other.tier < TP_TIER_COUNT; other.tier++) {
        const tpi_verdict *const found = tpi_find_verdict(report, &other);
        if (found && (!is_wanted || is_wanted(found)))
            return true;
    }
    return false;
}

static bool has_same_tests(const tpi_report *part, const tpi_report *other,
                           char error[TPI_TEXT_SIZE])
{
    const tpi_run *const run = &other->run;
    /* A test that runs no tier has only its first parameter in a report. */
    for (const tpi_verdict *each = part->verdicts; each < part->verdicts + part->count; each++)
        if (each->parameter <= 0 && !has_tier(other, each, NULL))
            return tpi_fail_with(
                error, "shard %u/%u of %.256s lacks %s/%s; give every shard the same filter",
                run->shard, run->shard_count, run->program, each->suite, each->name);
    return true;
}

static bool has_all_shards(const tpi_parts *parts, const tpi_report *part,
                           char error[TPI_TEXT_SIZE])
{
    const tpi_run *const run = &part->run;
    const unsigned missing = find_missing_shard(parts, run, NULL);
    if (missing)
        return tpi_fail_with(error, "the report of shard %u/%u of %.256s is missing", missing,
                             run->shard_count, run->program);
    TPI_EACH_PART(other, parts) {
        if (!are_siblings(run, &other->run) ||
            (run->selection && run->selection == other->run.selection))
            continue;
        if (!has_same_tests(part, other, error) || !has_same_tests(other, part, error))
            return false;
        if (run->selection && other->run.selection)
            return tpi_fail_with(
                error,
                "%.256s and %.256s were dealt from different tests; give every shard "
                "the same program and filter",
                path_of(parts, part), path_of(parts, other));
    }
    return true;
}

static bool refuse_verdict(const tpi_verdict *verdict, const char *problem,
                           char error[TPI_TEXT_SIZE])
{
    char parameter[TPI_NAME_SIZE] = "";
    if (verdict->parameter >= 0)
        snprintf(parameter, sizeof parameter, ", parameter %" PRId32 ",", verdict->parameter);
    return tpi_fail_with(error, "%s/%s/%s%s %s", verdict->suite, verdict->name,
                         tp_tier_name(verdict->tier), parameter, problem);
}

/* Machines may differ in their tiers. If some are required, only those must have no gap. */
static bool must_be_complete(const tpi_report *whole, tp_tier tier)
{
    return !whole->run.required || (whole->run.required & tpi_tier_bit(tier));
}

static bool check_sweep(const tpi_report *whole, const tpi_parts *parts, const tpi_report *part,
                        const tpi_verdict *sum, char error[TPI_TEXT_SIZE])
{
    const unsigned missing = find_missing_shard(parts, &part->run, sum);
    bool is_any_sampled = false;
    bool is_swept_elsewhere = false;
    TPI_EACH_PART(other, parts) {
        const tpi_verdict *const found = tpi_find_verdict(other, sum);
        is_any_sampled |= is_piece(found) && (found->emulated || other->run.effort == TPI_QUICK);
        is_swept_elsewhere |= found && found->sweep.total && !tpi_swept_in_part(found);
    }
    if (is_swept_elsewhere || (missing ? !must_be_complete(whole, sum->tier) : is_any_sampled))
        return true;
    char problem[TPI_PATH_SIZE] = "was swept only in part, though every shard could run it";
    if (missing)
        snprintf(problem, sizeof problem,
                 "was swept only in part: shard %u/%u could not run that tier, or left it out",
                 missing, part->run.shard_count);
    return refuse_verdict(sum, problem, error);
}

static bool check_verdict(const tpi_report *whole, const tpi_parts *parts, const tpi_report *part,
                          const tpi_verdict *verdict, char error[TPI_TEXT_SIZE])
{
    const tpi_verdict *const best = tpi_find_verdict(whole, verdict);
    const tpi_tier_set tier = tpi_tier_bit(verdict->tier);
    if (is_piece(verdict) && is_piece(best) && part->run.shard_count > 1)
        return check_sweep(whole, parts, part, best, error);
    if (tpi_has_run(best) || verdict->outcome == TPI_OTHER_ARCHITECTURE ||
        verdict->outcome == TPI_NOT_SELECTED || (part->run.tiers && !(part->run.tiers & tier)))
        return true;
    if (whole->run.required & tier)
        return refuse_verdict(verdict, "ran nowhere, and TIERPARITY_REQUIRE names that tier",
                              error);
    if (verdict->outcome == TPI_OTHER_SHARD && must_be_complete(whole, verdict->tier))
        return refuse_verdict(
            verdict, "ran nowhere: its own shard could not run that tier, or left it out", error);
    return has_tier(whole, verdict, tpi_has_run) ||
           refuse_verdict(verdict,
                          "ran nowhere, nor did any other tier of that test; run it on a machine "
                          "that can, or leave it out with --filter or TIERPARITY_TIERS",
                          error);
}

bool tpi_all_ran(const tpi_report *whole, const tpi_parts *parts, char error[TPI_TEXT_SIZE])
{
    TPI_EACH_PART(part, parts)
        if (!has_all_shards(parts, part, error))
            return false;
    /* A run that has failed may have ended early, which is no further news. */
    if (!tpi_report_passed(whole))
        return true;
    TPI_EACH_PART(part, parts)
        for (size_t i = 0; i < part->count; i++)
            if (!check_verdict(whole, parts, part, &part->verdicts[i], error))
                return false;
    return true;
}
