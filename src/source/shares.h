/* Gives each name of a body an equal share of the cases, however many combinations it has. */
#ifndef TPI_SOURCE_SHARES_H
#define TPI_SOURCE_SHARES_H

#include "base/bytes.h"

/* It starts as zeros. */
typedef struct tpi_shares {
    tpi_bytes members; /* one for each combination */
    tpi_bytes starts;  /* of size_t: each name's first member, and then the end */
} tpi_shares;

/* For each combination in turn; and then once. The second is false if memory has run out. */
void tpi_add_to_shares(tpi_shares *shares, uint64_t name_key);
bool tpi_divide_shares(tpi_shares *shares);

/* A combination of the name whose turn it is. `word` is random. */
size_t tpi_pick_combination(const tpi_shares *shares, uint64_t turn, uint64_t word);

void tpi_free_shares(tpi_shares *shares);

#endif
