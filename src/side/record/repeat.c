/* The side that repeats what another build's reference saw. */
#include "side/record/repeat.h"

#include "base/arithmetic.h"
#include "case/token.h"
#include "side/record/track.h"

#include <stdlib.h>

enum {
    MOST_CASES = 64
};

typedef struct page {
    const tpi_observation *seen[MOST_CASES];
    tpi_recall recalled[MOST_CASES];
} page;

typedef struct record_side {
    tpi_side side;
    tpi_cursor track;
    tpi_side *own[TPI_ROLE_COUNT];
    tpi_request request;
    unsigned turn;
    page pages[2];
} record_side;

static void request(tpi_side *side, const tpi_request *wanted)
{
    record_side *const self = (record_side *)side;
    self->request = *wanted;
    self->request.count = tpi_min(wanted->count, MOST_CASES);
    self->own[TPI_REFERENCE]->request(self->own[TPI_REFERENCE], &self->request);
}

/* It fails if the rest of the track lacks the case. */
static tpi_cursor find_entry(tpi_cursor *track, const tpi_case *wanted)
{
    for (;;) {
        tpi_case recorded;
        const tpi_cursor entry = tpi_take_entry(track, &recorded);
        if (entry.failed || tpi_is_same_case(&recorded, wanted))
            return entry;
    }
}

static tpi_reply reply(tpi_side *side)
{
    record_side *const self = (record_side *)side;
    const tpi_reply first = self->own[TPI_REFERENCE]->reply(self->own[TPI_REFERENCE]);
    self->request.count = first.count;
    const tpi_reply second = tpi_ask(self->own[TPI_TESTED], &self->request);
    page *const next = &self->pages[self->turn ^= 1];
    for (size_t i = 0; i < second.count; i++)
        next->seen[i] =
            tpi_recall_case(&next->recalled[i], find_entry(&self->track, &self->request.cases[i]),
                            (const tpi_observation *[]){first.seen[i], second.seen[i]});
    side->seconds_awaited = self->own[TPI_REFERENCE]->seconds_awaited;
    return (tpi_reply){.seen = next->seen, .count = second.count, .cpu_seconds = first.cpu_seconds};
}

static void close_side(tpi_side *side)
{
    record_side *const self = (record_side *)side;
    for (page *each = self->pages; each < self->pages + TPI_COUNT_OF(self->pages); each++)
        for (size_t i = 0; i < MOST_CASES; i++)
            tpi_free_recall(&each->recalled[i]);
    free(self);
}

tpi_side *tpi_open_record_side(tpi_cursor track, tpi_side *const own[TPI_ROLE_COUNT])
{
    record_side *const self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->side = (tpi_side){request, reply, close_side, .tier = own[TPI_REFERENCE]->tier,
                            .only_repeats = true};
    self->track = track;
    memcpy(self->own, own, sizeof self->own);
    return &self->side;
}
