/* The constants in the code that a side has found. */
#ifndef TPI_SIDE_COVERAGE_CONSTANTS_H
#define TPI_SIDE_COVERAGE_CONSTANTS_H

#include "base/bytes.h"
#include "side/coverage/log.h"

/* Two lists of uint64_t, which rise and have no repeats. It starts as zeros. */
typedef struct tpi_constants {
    tpi_bytes immediates; /* numbers within instructions */
    tpi_bytes words;      /* read-only data that instructions refer to; each may be many elements */
} tpi_constants;

/* Adds those of the marks from number `first` on that have just these flags. An instruction of the
 * code under test gets a mark with none when it is found. They are read from the modules' files,
 * and so do not depend on where those were loaded. The decoder must be loaded. */
void tpi_find_constants(tpi_constants *constants, const tpi_coverage_log *log, size_t first,
                        uint8_t flags);

size_t tpi_count_marks(const tpi_coverage_log *log, uint8_t flags);

/* Makes a list of uint64_t rise, and removes its repeats. */
void tpi_sort_numbers(tpi_bytes *list);

static inline size_t tpi_number_count(const tpi_bytes *list)
{
    return list->size / sizeof(uint64_t);
}

static inline uint64_t tpi_number_at(const tpi_bytes *list, size_t index)
{
    return ((const uint64_t *)(const void *)list->bytes)[index];
}

static inline void tpi_add_number(tpi_bytes *list, uint64_t number)
{
    tpi_put_bytes(list, &number, sizeof number);
}

#endif
