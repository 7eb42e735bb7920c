/* A symptom: the way in which a case fails. Cases with one symptom are taken to show one fault,
 * until an experiment says otherwise. One case may have several, such as a wrong sign in one
 * element and a rounding error in the next. */
#ifndef TPI_JUDGE_SYMPTOM_H
#define TPI_JUDGE_SYMPTOM_H

#include "judge/judge.h"
#include "result/failure.h"

typedef struct tpi_symptom {
    tpi_severity severity;
    tpi_fault_kind kind;
    bool in_reference;
    uint64_t detail; /* a digest of the buffer, the register, the signal or the line */
} tpi_symptom;

static inline bool tpi_is_same_symptom(const tpi_symptom *a, const tpi_symptom *b)
{
    return a->severity == b->severity && a->kind == b->kind && a->in_reference == b->in_reference &&
           a->detail == b->detail;
}

/* A set of severities. */
static inline unsigned tpi_severity_bit(tpi_severity severity)
{
    return 1U << severity;
}

/* The severity of one mismatch of a finding. */
tpi_severity tpi_severity_at(const tpi_finding *finding, size_t index);

/* That of a finding's fault; for a difference, of its first mismatch. */
tpi_severity tpi_severity_of(const tpi_finding *finding);

/* Hears of a symptom, with its errors if it is a difference. `finding` is at that difference. */
typedef void tpi_symptom_visitor(void *context, const tpi_finding *finding,
                                 const tpi_symptom *symptom, const tpi_errors *errors);

/* Visits each symptom of a finding that has a fault, perhaps several times. In a long array it
 * leaves out mismatches whose errors are within `worst`, which it raises. */
void tpi_visit_symptoms(const tpi_finding *finding, tpi_errors *worst, tpi_symptom_visitor *visit,
                        void *context);

/* Narrows a finding that has a fault to the symptom; for a difference, to the mismatches with one
 * of `severities`. False if it has none, and `others` is then the set of the severities that it
 * has. */
bool tpi_narrow_finding(tpi_finding *finding, const tpi_symptom *symptom, unsigned severities,
                        unsigned *others);

#endif
