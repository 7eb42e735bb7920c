/* The sources of cases that hold a constant of either side's code, or a neighbour of one. */
#ifndef TPI_SOURCE_FEEDBACK_CONSTANTS_H
#define TPI_SOURCE_FEEDBACK_CONSTANTS_H

#include "side/coverage/constants.h"
#include "source/feedback.h"

enum {
    TPI_MOST_TARGETS = 16
};

/* An input that is given the constants, with the choices under which it was declared. */
typedef struct tpi_target {
    tpi_combination choices;
    tpi_domain domain;
    uint64_t site; /* its identity */
    uint16_t operand;
    bool is_array;
} tpi_target;

typedef struct tpi_value_trial {
    uint64_t bits;
    size_t target;
} tpi_value_trial;

/* As values. Its first cases only look for the inputs. */
typedef struct tpi_constant_values {
    tpi_feedback feedback;
    const tpi_constants *constants;
    const tpi_case *looks; /* those first cases, while they are being heard */
    size_t target_count;
    tpi_target targets[TPI_MOST_TARGETS];
    tpi_bytes trials;  /* of tpi_value_trial; the caller frees it */
    size_t next_trial; /* it counts on through each pass over them */
} tpi_constant_values;

void tpi_start_constant_values(tpi_constant_values *self, const tpi_plan *plan,
                               const tpi_constants *constants);

/* As lengths, from the shortest up. */
typedef struct tpi_constant_lengths {
    tpi_feedback feedback;
    const tpi_constants *constants;
    size_t next_trial;
} tpi_constant_lengths;

void tpi_start_constant_lengths(tpi_constant_lengths *self, const tpi_plan *plan,
                                const tpi_constants *constants);

#endif
