/* The elements that tp_known_at names. */
#ifndef TPI_CASE_KNOWN_H
#define TPI_CASE_KNOWN_H

#include <stddef.h>
#include <stdint.h>

/* One call of tp_known_at. Its output may not have been declared yet. */
typedef struct tpi_known_place {
    uintptr_t out;
    size_t index;
    uint32_t known; /* its number in the observation's list */
    uint32_t items_before;
} tpi_known_place;

/* Once a body that has places has returned: lists their elements in the observation, or ends the
 * run if one is in no output. */
void tpi_find_known_elements(void);

#endif
