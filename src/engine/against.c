/* Compares a tier with the reference of another build.
 *
 * Each recorded case runs on this build's reference and on the tier, as any case does. The judge
 * then compares the tier's observation with the record's. A record cannot run a new case, so in
 * place of shrinking, the plainest of the cases that fail is reported. */
#include "engine/against.h"

#include "case/token.h"
#include "explain/describe.h"
#include "explain/explain.h"
#include "side/record/track.h"
#include "tier/override.h"

#include <stdio.h>
#include <stdlib.h>

/* How well a failing case explains itself. */
typedef enum clarity {
    NO_FAILURE,
    OTHER_DECLARATIONS,
    DIGEST_ONLY,
    WITH_VALUES,
} clarity;

typedef struct comparison {
    const tpi_job *job;
    tpi_verdict *verdict;
    tpi_pair pair;
    tpi_recall recall;
    tpi_finding finding;
    uint64_t cases;
    uint64_t known;
    bool damaged;
    clarity best;
    size_t best_bytes;
    tpi_case batch[TPI_BATCH_SIZE];
    tpi_cursor entries[TPI_BATCH_SIZE];
} comparison;

static bool is_wanted(const tpi_settings *settings, const tpi_case *recorded)
{
    if (!settings->replaying)
        return true;
    char tokens[2][TPI_TOKEN_SIZE];
    tpi_encode_case(recorded, tokens[0]);
    tpi_encode_case(&settings->replay, tokens[1]);
    return strcmp(tokens[0], tokens[1]) == 0;
}

static size_t read_batch(comparison *self, tpi_cursor *track)
{
    size_t count = 0;
    while (count < TPI_BATCH_SIZE && track->size && !self->damaged) {
        self->entries[count] = tpi_take_entry(track, &self->batch[count]);
        self->damaged = track->failed;
        count += !self->damaged && is_wanted(self->job->settings, &self->batch[count]);
    }
    return self->damaged ? 0 : count;
}

static void keep_if_plainer(comparison *self, const tpi_case *failing, const tpi_observation *own)
{
    tpi_finding *const finding = &self->finding;
    const clarity found = !finding->in_reference                   ? WITH_VALUES
                          : finding->fault->kind == TPI_DIFFERENCE ? DIGEST_ONLY
                                                                   : OTHER_DECLARATIONS;
    if (found < self->best || (found == self->best && own->bytes >= self->best_bytes))
        return;
    self->best = found;
    self->best_bytes = own->bytes;
    /* The inputs and their layout are described as this build declared them. */
    finding->seen[TPI_REFERENCE] = own;
    finding->in_reference = false;
    tpi_failure *const failure = &self->verdict->failure;
    tpi_describe(failure, failing, finding, false);
    failure->against_record = true;
    if (found == DIGEST_ONLY)
        failure->elements = self->recall.elements;
}

static void compare_case(comparison *self, size_t index, const tpi_finding *own)
{
    const tpi_observation *const recorded =
        tpi_recall_case(&self->recall, self->entries[index], own->seen);
    self->damaged = !recorded;
    if (self->damaged)
        return;
    /* Whatever differs is the tested tier's to answer for, in tp_known too. */
    const tp_tier tiers[] = {self->verdict->tier, self->verdict->tier};
    self->recall.seen.usage = own->seen[TPI_TESTED]->usage;
    tpi_judge(&self->finding, recorded, own->seen[TPI_TESTED], tiers);
    if (self->finding.fault) {
        keep_if_plainer(self, &self->batch[index], own->seen[TPI_REFERENCE]);
    } else if (self->finding.known) {
        self->known++;
    } else {
        self->verdict->record_compared += self->finding.compared;
        self->verdict->record_not_compared += self->finding.not_compared;
    }
}

/* A recorded case may reach kernels that the plan did not. */
static void note_usage(const tpi_job *job, const tpi_usage *usage)
{
    if (job->sensitive)
        __atomic_or_fetch(job->sensitive, usage->asked ? TPI_ALL_TIERS : usage->offered,
                          __ATOMIC_RELAXED);
}

static void follow_track(comparison *self, tpi_cursor track)
{
    for (size_t count; (count = read_batch(self, &track)) > 0;) {
        tpi_submit(&self->pair, self->batch, count);
        for (size_t i = 0; i < count && !self->damaged; i++) {
            const tpi_finding *const own = tpi_collect(&self->pair);
            note_usage(self->job, &own->seen[TPI_TESTED]->usage);
            if (own->fault) {
                self->verdict->outcome = TPI_FAILED_CASE;
                tpi_explain(self->job, &self->pair, &self->batch[i], &self->verdict->failure);
                return;
            }
            self->cases++;
            self->known += own->known != NULL;
            if (!own->known && own->ending != TPI_TOO_LARGE)
                compare_case(self, i, own);
        }
    }
}

static const char *find_empty_pass(const comparison *self)
{
    if (self->damaged)
        return "its cases for this test are corrupt";
    if (self->job->settings->replaying)
        return self->cases ? NULL : "it does not hold the case of TIERPARITY_REPLAY";
    if (self->verdict->record_compared || self->known)
        return NULL;
    if (self->verdict->record_not_compared)
        return "nothing could be compared. It has only digests of this test's outputs, which "
               "differ "
               "under a tolerance, or were made with another .mask, .nan or .zero";
    return "nothing could be compared. It has no values for this test";
}

static void conclude(const comparison *self)
{
    tpi_verdict *const verdict = self->verdict;
    const char *const path = self->job->settings->against;
    const char *const problem = find_empty_pass(self);
    verdict->known += self->known;
    if (self->best != NO_FAILURE && !self->damaged) {
        verdict->outcome = TPI_FAILED_CASE;
        TPI_SET_TEXT(verdict->text, path);
    } else if (problem) {
        verdict->outcome = TPI_CANNOT_RUN;
        snprintf(verdict->text, sizeof verdict->text, "the record %.500s: %s.", path, problem);
    }
}

static void compare_track(comparison *self, const tpi_track *track)
{
    tpi_bytes cases = {0};
    self->damaged = !tpi_inflate_track(track, &cases);
    follow_track(self, (tpi_cursor){cases.bytes, cases.size, false});
    if (self->verdict->outcome == TPI_PASSED)
        conclude(self);
    tpi_free_recall(&self->recall);
    free(cases.bytes);
}

void tpi_compare_with_track(const tpi_job *job, const tpi_track *track, tpi_verdict *verdict)
{
    comparison self = {.job = job, .verdict = verdict};
    if (tpi_open_pair(&self.pair, job->open_side, &job->body, verdict->reference, verdict->tier,
                      verdict->text))
        compare_track(&self, track);
    else
        verdict->outcome = TPI_CANNOT_RUN;
    tpi_close_pair(&self.pair);
    tpi_cap_process(tpi_tier_closure(verdict->tier));
}
