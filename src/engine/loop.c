/* The one loop.
 *
 * A side may answer only the first part of a request, so work moves in spans: the cases of one
 * reply of the reference. While the tiers run a span, the reference is already on the next one. */
#include "engine/loop.h"

#include "base/clock.h"
#include "os/scheduler.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* While other tiers are compared with the reference, they show its faults. Its own tier's side
     * then runs only this many cases, and one in so many of the rest. */
    FIRST_OWN_CASES = 16,
    OWN_CASE_PERIOD = 32,
    /* A tier may take this many times the reference's CPU time without counting as slow. */
    ALLOWED_SLOWDOWN = 4,
    LONG_SPAN = 24 << 20, /* in bytes of the arena */
};

static const double seconds_before_more_groups = 0.05;

typedef struct span {
    const tpi_batch *batch;
    size_t first; /* in the batch */
    size_t count;
    uint64_t number; /* of the first case */
    const tpi_observation *const *seen;
    double case_seconds; /* the reference's CPU time */
} span;

/* One group's place in the loop. */
typedef struct lane {
    tpi_group *group;
    tpi_side *reference;
    unsigned turn;              /* which of the group's batches is the latest */
    span ahead;                 /* the rest of that batch */
    bool is_asked;              /* the reference is working on `ahead` */
    span current;               /* for the tiers */
    bool is_sampled;            /* its batch is among those that the reference's own tier runs */
    tpi_tier_set waiting;       /* leaders that have yet to finish it */
    tpi_tier_set asked;         /* those of them whose sides are working */
    size_t done[TP_TIER_COUNT]; /* by each */
} lane;

typedef struct loop {
    tpi_search *search;
    tpi_source *source;
    tpi_purpose *purpose;
    lane *lanes;
    lane *end;
} loop;

/* Of the .timeout, after `seconds` of the tier's own. 0 stands for no limit. */
static double time_left(const tpi_search *search, double seconds)
{
    const double least = 1e-9;
    return search->job->timeout > 0
               ? fmax(search->job->timeout - search->reference_seconds - seconds, least)
               : 0;
}

static tpi_reply await_reply(tpi_side *side, double *seconds)
{
    const double before = side->seconds_awaited;
    const tpi_reply reply = side->reply(side);
    *seconds += side->seconds_awaited - before;
    return reply;
}

/* What a side prints as it fails is worth reading once. */
static bool has_failed(const tpi_search *search, tpi_tier_set tiers)
{
    TPI_EACH_TIER(tier, tiers & search->leaders)
        if (search->runs[tier].sightings)
            return true;
    return false;
}

/* The reference */

static void fill_batch(const loop *self, lane *at)
{
    tpi_batch *const batch = (tpi_batch *)at->group->batches[at->turn].start;
    memset(batch, 0, offsetof(tpi_batch, tags));
    batch->tiers = TPI_ALL_TIERS;
    if (tpi_active_tiers(self->search))
        self->source->next(self->source, batch);
    at->ahead =
        (span){.batch = batch, .count = batch->count, .number = self->search->cases_given + 1};
    self->search->cases_given += batch->count;
}

static bool wants_case(const tpi_tier_run *run, uint64_t number)
{
    return run->verdict->outcome == TPI_UNDECIDED ? !run->is_complete : run->decided_at > number;
}

/* The leaders that want the first case of a span. */
static tpi_tier_set tiers_wanting(const tpi_search *search, const span *cases)
{
    tpi_tier_set tiers = 0;
    TPI_EACH_TIER(tier, search->leaders)
        if ((search->runs[tier].tiers & cases->batch->tiers) &&
            wants_case(&search->runs[tier], cases->number))
            tiers |= tpi_tier_bit(tier);
    return tiers;
}

/* A source that listens cannot go on until it has heard of its cases. */
static bool is_wanted(const loop *self, const span *cases)
{
    return cases->count && (tiers_wanting(self->search, cases) ||
                            (self->source->hear && tpi_active_tiers(self->search)));
}

static void ask_reference(const loop *self, lane *at)
{
    if (!is_wanted(self, &at->ahead)) {
        /* The tiers may still be reading the other batch. */
        at->turn ^= 1;
        do
            fill_batch(self, at);
        while (at->ahead.count && !is_wanted(self, &at->ahead));
    }
    at->is_asked = at->ahead.count;
    if (at->is_asked)
        at->reference->request(at->reference,
                               &(tpi_request){.cases = at->ahead.batch->cases + at->ahead.first,
                                              .count = at->ahead.count,
                                              .is_quiet = has_failed(self->search, TPI_ALL_TIERS),

                                              .time_limit = time_left(self->search, 0)});
}

/* Returns how many of the reference's cases the source wants to have judged. */
static size_t tell_source(const loop *self, lane *at, const span *heard)
{
    for (size_t i = 0; self->source->hear && i < heard->count; i++)
        if (!self->source->hear(self->source, heard->seen[i], heard->case_seconds)) {
            at->ahead.count = 0;
            /* A fault counts even in a case that the source would not have given. */
            const tpi_observation *const last = heard->seen[heard->count - 1];
            return (last->fault && !last->known_count) || last->ending >= TPI_SKIPPED ? heard->count
                                                                                      : i + 1;
        }
    return heard->count;
}

static void hear_reference(const loop *self, lane *at)
{
    const tpi_reply reply = await_reply(at->reference, &self->search->reference_seconds);
    at->is_asked = false;
    at->current = at->ahead;
    at->current.count = reply.count;
    at->current.seen = reply.seen;
    at->current.case_seconds = reply.cpu_seconds / (double)reply.count;
    at->ahead.first += reply.count;
    at->ahead.count -= reply.count;
    at->ahead.number += reply.count;
    at->current.count = tell_source(self, at, &at->current);
    const tpi_tier_run *const own = &self->search->runs[self->search->job->reference];
    if (at->current.first == 0 && own->verdict)
        at->is_sampled =
            own->own_cases <= FIRST_OWN_CASES + own->verdict->cases / OWN_CASE_PERIOD &&
            !tpi_arena_in_use(&at->group->pool.arena);
    at->waiting = tiers_wanting(self->search, &at->current);
    memset(at->done, 0, sizeof at->done);
}

/* The tiers */

static bool is_too_slow(tpi_tier_run *run, const tpi_batch *batch)
{
    run->part_seconds = run->part == batch->part ? run->part_seconds : 0;
    run->part = batch->part;
    return batch->part_seconds > 0 && run->part_seconds > batch->part_seconds;
}

static bool needs_own_side(const loop *self, const lane *at, tp_tier tier)
{
    const tpi_search *const search = self->search;
    if (self->purpose->is_for_reference || tpi_is_hopeless(at->current.seen[at->done[tier]]))
        return false;
    return tier != search->job->reference || self->purpose->reference ||
           self->purpose->needs_values ||
           !(tpi_active_tiers(search) & at->current.batch->tiers & ~tpi_tier_bit(tier)) ||
           at->is_sampled;
}

static void ask_tier(const loop *self, lane *at, tp_tier tier)
{
    tpi_tier_run *const run = &self->search->runs[tier];
    if (is_too_slow(run, at->current.batch) || run->first_seen || !needs_own_side(self, at, tier))
        return;
    const size_t done = at->done[tier];
    const size_t count = at->current.count - done;
    tpi_side *const side = tpi_tested_side(at->group, tier);
    at->asked |= tpi_tier_bit(tier);
    side->request(
        side,
        &(tpi_request){
            .cases = at->current.batch->cases + at->current.first + done,
            .count =
                count - (count > 1 && tpi_is_hopeless(at->current.seen[at->current.count - 1])),
            .reference = self->purpose->needs_values ? NULL : at->reference,
            .first = done,
            .is_quiet = has_failed(self->search, tpi_tier_bit(tier)),
            .time_limit = time_left(self->search, self->search->result->figures[tier].seconds)});
}

static tpi_tier_set sensitivity_of(const tpi_observation *reference, const tpi_observation *tested)
{
    tpi_tier_set sensitive =
        tpi_sensitivity_of(&reference->usage) | tpi_sensitivity_of(&tested->usage);
    for (size_t i = 0; i < reference->known_count; i++)
        sensitive |= reference->known[i].tiers;
    for (size_t i = 0; i < tested->known_count; i++)
        sensitive |= tested->known[i].tiers;
    return sensitive;
}

/* The new leaders run the case that showed the difference, and all after it. */
static void split(const loop *self, tpi_tier_run *run, tpi_tier_set sensitive)
{
    const tpi_tier_set leaders = tpi_split_run(self->search, run, sensitive);
    for (lane *at = self->lanes; at < self->end; at++) {
        at->waiting |= at->waiting & run->tiers ? leaders : 0;
        TPI_EACH_TIER(tier, leaders)
            at->done[tier] = at->done[run->verdict->tier];
    }
}

/* Judges the tier's next `count` cases. */
static void judge_cases(const loop *self, lane *at, tp_tier tier,
                        const tpi_observation *const *tested, size_t count)
{
    tpi_tier_run *const run = &self->search->runs[tier];
    const span *const cases = &at->current;
    /* Whatever differs from a record is the tested tier's to answer for, in tp_known too. */
    const tp_tier tiers[] = {at->reference->only_repeats ? tier : at->reference->tier, tier};
    /* The fixtures may have consulted the tier too. */
    const tpi_side *const side = at->group->tested[tier];
    run->tally.fixtures_usage = side ? side->fixtures_usage : run->tally.fixtures_usage;
    const tpi_tier_set of_fixtures = tpi_sensitivity_of(&run->tally.fixtures_usage);
    tpi_judged judged;

    for (size_t i = 0; i < count; i++, at->done[tier]++) {
        const size_t index = at->done[tier];
        judged.number = cases->number + index;
        if (!wants_case(run, judged.number)) {
            at->done[tier] = cases->count;
            return;
        }
        const tpi_tier_set sensitive = of_fixtures | sensitivity_of(cases->seen[index], tested[i]);
        if (sensitive & ~run->sensitive)
            split(self, run, sensitive);
        judged.tried = &cases->batch->cases[cases->first + index];
        judged.tag = cases->batch->tags[cases->first + index];
        tpi_judge(&judged.finding, cases->seen[index], tested[i], tiers);
        self->purpose->take(self->purpose, self->search, run, &judged);
    }
}

static void hear_tier(const loop *self, lane *at, tp_tier tier)
{
    tpi_tier_run *const run = &self->search->runs[tier];
    const span *const cases = &at->current;
    const tpi_observation *const first_seen = run->first_seen;
    run->first_seen = NULL;
    if (at->asked & tpi_tier_bit(tier)) {
        tpi_side *const side = at->group->tested[tier];
        const tpi_reply reply = await_reply(side, &self->search->result->figures[tier].seconds);
        at->asked &= ~tpi_tier_bit(tier);
        run->own_cases += reply.count;
        run->part_seconds +=
            reply.cpu_seconds - ALLOWED_SLOWDOWN * cases->case_seconds * (double)reply.count;
        judge_cases(self, at, tier, reply.seen, reply.count);
    } else if (first_seen) {
        judge_cases(self, at, tier, &first_seen, 1);
    } else if (is_too_slow(run, cases->batch)) {
        run->verdict->cut_short = true;
        at->done[tier] = cases->count;
    } else {
        judge_cases(self, at, tier, cases->seen + at->done[tier], cases->count - at->done[tier]);
    }
    if (at->done[tier] == cases->count || !wants_case(run, cases->number + at->done[tier]))
        at->waiting &= ~tpi_tier_bit(tier);
}

/* The arena would otherwise need room for every tier's long outputs at once. And a
 * .timeout is for a tier's own time, which waiting for another would hide. */
static bool takes_turns(const loop *self, const lane *at)
{
    return self->search->job->timeout > 0 || tpi_arena_in_use(&at->group->pool.arena) > LONG_SPAN ||
           at->reference->only_repeats;
}

static void ask_tiers(const loop *self, lane *at)
{
    TPI_EACH_TIER(tier, at->waiting & ~at->asked)
        ask_tier(self, at, tier);
}

static void finish_span(const loop *self, lane *at)
{
    const tpi_arena *const arena = &at->group->pool.arena;
    const bool in_turns = !at->is_asked && !at->asked && takes_turns(self, at);
    const size_t references = tpi_arena_in_use(arena);
    while (at->waiting) {
        const tp_tier tier = tpi_lowest_tier(at->waiting);
        if (in_turns) {
            tpi_rewind_arena(arena, references);
            ask_tier(self, at, tier);
        } else {
            ask_tiers(self, at);
        }
        hear_tier(self, at, tier);
    }
}

/* The loop */

static bool holds_first_case(const tpi_search *search)
{
    TPI_EACH_TIER(tier, search->leaders)
        if (search->runs[tier].first_seen)
            return true;
    return false;
}

/* False if there was nothing to do. */
static bool advance(const loop *self)
{
    bool has_work = false;
    for (lane *at = self->lanes; at < self->end; at++) {
        if (!at->is_asked && !holds_first_case(self->search))
            tpi_rewind_arena(&at->group->pool.arena, 0);
        if (!at->is_asked)
            ask_reference(self, at);
        has_work |= at->is_asked;
    }
    for (lane *at = self->lanes; at < self->end; at++) {
        if (!at->is_asked)
            continue;
        hear_reference(self, at);
        if (takes_turns(self, at))
            continue;
        ask_tiers(self, at);
        /* The arena is given back only when nothing is under way. */
        if (!tpi_arena_in_use(&at->group->pool.arena))
            ask_reference(self, at);
    }
    for (lane *at = self->lanes; at < self->end; at++)
        finish_span(self, at);
    return has_work;
}

static void add_lanes(loop *self)
{
    tpi_search *const search = self->search;
    const size_t wanted = tpi_min(tpi_core_count(), TPI_MOST_GROUPS);
    while (search->group_count < wanted &&
           (search->groups[search->group_count] = tpi_open_group(&search->side_options)))
        search->group_count++;
    for (size_t i = 1; i < search->group_count; i++)
        *self->end++ =
            (lane){.group = search->groups[i], .reference = search->groups[i]->reference};
}

void tpi_run_source(tpi_search *search, tpi_source *source, tpi_purpose *purpose)
{
    bool may_add_lanes = source->fills_every_core;
    lane lanes[may_add_lanes ? TPI_MOST_GROUPS : 1];
    lanes[0] =
        (lane){.group = search->groups[0],
               .reference = purpose->reference ? purpose->reference : search->groups[0]->reference};
    loop self = {search, source, purpose, lanes, lanes + 1};
    const double start = may_add_lanes ? tpi_wall_seconds() : 0;
    while (advance(&self)) {
        if (purpose->tick)
            purpose->tick(purpose, search);
        if (may_add_lanes && tpi_wall_seconds() - start > seconds_before_more_groups) {
            add_lanes(&self);
            may_add_lanes = false;
        }
    }
}

/* Single cases */

static void take_probe(tpi_purpose *purpose, tpi_search *search, tpi_tier_run *run,
                       const tpi_judged *judged)
{
    tpi_search_prober *const self =
        (tpi_search_prober *)((char *)purpose - offsetof(tpi_search_prober, purpose));
    if (tpi_decide_by_case(search, run, judged))
        return;
    self->finding = judged->finding;
    self->has_finding = true;
}

static const tpi_finding *run_probe(tpi_prober *prober, const tpi_case *probe)
{
    tpi_search_prober *const self = (tpi_search_prober *)prober;
    tpi_single_source single = tpi_single_case(probe, self->tiers);
    self->has_finding = false;
    tpi_run_source(self->search, &single.source, &self->purpose);
    return self->has_finding ? &self->finding : NULL;
}

tpi_search_prober tpi_prober_for(tpi_search *search, tpi_tier_set tiers)
{
    return (tpi_search_prober){.prober = {.run = run_probe},
                               .purpose = {.take = take_probe},
                               .search = search,
                               .tiers = tiers};
}
