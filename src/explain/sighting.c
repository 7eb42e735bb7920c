/* Sorts the failing cases of a search by name and symptom, and keeps a few of each. */
#include "explain/sighting.h"

#include "explain/describe.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SIGHTINGS = 4096
};

typedef struct failing_case {
    tpi_sightings *all;
    size_t name;
    const tpi_case *failing;
    unsigned traits;
} failing_case;

static tpi_sighting *find_or_add(tpi_sightings *all, size_t name, const tpi_symptom *symptom)
{
    for (tpi_sighting *each = all->list; each && each < all->list + all->count; each++)
        if (each->name == name && tpi_is_same_symptom(&each->symptom, symptom))
            return each;
    if (!all->list || all->count == all->capacity) {
        const size_t capacity = all->capacity ? 2 * all->capacity : 1;
        tpi_sighting *const larger =
            capacity <= MOST_SIGHTINGS ? reallocarray(all->list, capacity, sizeof *larger) : NULL;
        if (!larger)
            return NULL;
        all->list = larger;
        all->capacity = capacity;
    }
    all->list[all->count] = (tpi_sighting){.name = name, .symptom = *symptom};
    return &all->list[all->count++];
}

static void add_symptom(void *context, const tpi_finding *finding, const tpi_symptom *symptom,
                        const tpi_errors *errors)
{
    const failing_case *const self = context;
    tpi_sighting *const sighting = find_or_add(self->all, self->name, symptom);
    self->all->is_incomplete |= !sighting;
    if (!sighting)
        return;
    sighting->name_key = tpi_naming_side(finding)->name_key;
    sighting->seconds_hung = finding->fault->kind == TPI_HANG ? finding->fault->hang.seconds : 0;
    tpi_raise_errors(&sighting->errors, errors);
    if (!(self->traits & TPI_HAS_UNUSUAL_VALUES)) {
        sighting->ordinary_cases++;
        /* An element that was never written has no error to measure. */
        sighting->ordinary_error =
            fmax(sighting->ordinary_error, errors->ulp ? errors->abs : (double)INFINITY);
    }
    unsigned common_traits = ~0U;
    for (size_t i = 0; i < sighting->example_count; i++)
        common_traits &= sighting->examples[i].traits;
    if (common_traits & ~self->traits) {
        tpi_example *const example = &sighting->examples[sighting->example_count++];
        tpi_copy_case(&example->failing, self->failing);
        example->traits = self->traits;
    }
}

void tpi_add_sighting(tpi_sightings **all, size_t name, const tpi_case *failing,
                      const tpi_finding *finding)
{
    if (!*all && (*all = calloc(1, sizeof **all))) {
        tpi_describe(&(*all)->first, failing, finding, false);
        tpi_start_experiment(&(*all)->first_experiment, failing, finding);
    }
    failing_case self = {*all, name, failing, tpi_traits_of(failing, finding)};
    if (*all)
        tpi_visit_symptoms(finding, &(*all)->worst, add_symptom, &self);
}

void tpi_free_sightings(tpi_sightings **all)
{
    if (*all)
        free((*all)->list);
    free(*all);
    *all = NULL;
}
