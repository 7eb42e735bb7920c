/* A sighting: all the cases of a search in which one name failed on one tier with one symptom. */
#ifndef TPI_EXPLAIN_SIGHTING_H
#define TPI_EXPLAIN_SIGHTING_H

#include "explain/experiment.h"

typedef struct tpi_example {
    tpi_case failing;
    unsigned traits;
} tpi_example;

typedef struct tpi_sighting {
    size_t name; /* any number that stands for it */
    uint64_t name_key;
    tpi_symptom symptom;
    tpi_errors errors;
    /* Cases with ordinary values, and the greatest absolute error among them. */
    uint64_t ordinary_cases;
    double ordinary_error;
    int64_t seconds_hung;
    /* The first case; and for each trait that it has, one without it. */
    size_t example_count;
    tpi_example examples[1 + TPI_TRAIT_COUNT];
    size_t failure; /* once it is explained: its number in the verdict's list */
} tpi_sighting;

/* Those of one tier. */
typedef struct tpi_sightings {
    /* The first failing case as it was seen, in case it never fails again. */
    tpi_failure first;
    tpi_experiment first_experiment;

    tpi_errors worst;
    bool is_incomplete; /* there was no room for one */
    size_t count;
    size_t capacity;
    tpi_sighting *list;
    size_t names_of_failures[TPI_MOST_FAILURES]; /* once they are explained */
} tpi_sightings;

/* Adds a finding that has a fault. `*all` starts as null, and stays so if memory runs out. */
void tpi_add_sighting(tpi_sightings **all, size_t name, const tpi_case *failing,
                      const tpi_finding *finding);

void tpi_free_sightings(tpi_sightings **all);

#endif
