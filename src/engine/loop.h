/* The one loop: it gives a source's cases to the reference and to the tiers, and judges them. */
#ifndef TPI_ENGINE_LOOP_H
#define TPI_ENGINE_LOOP_H

#include "engine/search.h"
#include "source/fit.h"

/* What the loop is run for. */
typedef struct tpi_purpose {
    /* Called for each case and each leader that is still undecided, in the order of the cases. */
    void (*take)(struct tpi_purpose *self, tpi_search *search, tpi_tier_run *run,
                 const tpi_judged *judged);
    /* May be null. Called now and then. */
    void (*tick)(struct tpi_purpose *self, tpi_search *search);
    tpi_side *reference;   /* stands in for the group's, unless it is null */
    bool is_for_reference; /* no tier runs the cases, and the reference is judged alone */
    bool needs_values;     /* of the tested side, even where they are the reference's */
} tpi_purpose;

/* Returns when the source has no more, or every verdict is decided. */
void tpi_run_source(tpi_search *search, tpi_source *source, tpi_purpose *purpose);

/* A prober whose cases can decide the verdicts of `tiers`, but are not counted. */
typedef struct tpi_search_prober {
    tpi_prober prober;
    tpi_purpose purpose;
    tpi_search *search;
    tpi_tier_set tiers;
    bool has_finding;
    tpi_finding finding;
} tpi_search_prober;

tpi_search_prober tpi_prober_for(tpi_search *search, tpi_tier_set tiers);

#endif
