/* The geometry of a buffer: how its rows lie in a region, and the bytes round them. */
#ifndef TPI_CASE_LAYOUT_H
#define TPI_CASE_LAYOUT_H

#include "case/case.h"
#include "case/observation.h"
#include "os/region.h"

#include <stdlib.h>

enum {
    TPI_CACHE_LINE = 64,
    /* Bytes that are painted and checked beyond each end, where a guard page is not closer. */
    TPI_MARGIN = 64,
    TPI_GREATEST_ALIGNMENT = 64 << 10,
    /* Code that must not cross into another page takes pages to be this small. */
    TPI_LEAST_PAGE = 4096,
};

/* All in bytes. An array is one row. */
typedef struct tpi_layout {
    size_t row;
    size_t rows;
    size_t pitch; /* from one row to the next in memory */
    size_t span;  /* from the start of the lowest row to the end of the highest */
    size_t align;
    size_t before; /* each row's padding */
    size_t after;
    size_t greatest_pitch;
    size_t least_pitch;
    size_t pitch_step; /* a power of two that divides the pitch */
    bool is_tied;      /* to the stride of another plane */
    bool has_read_only_padding;
    bool backwards;
    bool is_sparse; /* the rows are so far apart that only the pages round each are mapped */

    /* Set when it is placed, as offsets into the region. */
    size_t low;   /* the lowest row */
    size_t first; /* the start of the lower margin */
    size_t last;  /* the end of the upper margin */
} tpi_layout;

/* What other planes need of the pitch of the one whose stride they have. All zeros is nothing. */
typedef struct tpi_pitch_need {
    size_t least;
    size_t step;
    size_t greatest;
} tpi_pitch_need;

/* Whether rows of this size, with their padding, leave whole pages unused between them. */
static inline bool tpi_leaves_pages(size_t pitch, size_t row)
{
    return pitch - row > (size_t)2 * TPI_LARGEST_BASE_PAGE;
}

/* Sets the span from the pitch. Returns null, or what is wrong. */
const char *tpi_set_span(tpi_layout *layout);

/* Sizes buffer number `item->buffer` of the case. Returns null, or what is wrong. */
const char *tpi_size_layout(tpi_layout *layout, const tpi_case *self, const tpi_item *item,
                            const tp_options_ *options, const tpi_pitch_need *need);

/* The least size of a region that can hold it in any place. */
static inline size_t tpi_room_for(const tpi_layout *layout, const tpi_case *self)
{
    const size_t offsets = (UINT8_MAX + 2) * layout->align + TPI_LEAST_PAGE;
    return layout->before + layout->span + layout->after + offsets + self->slack +
           2 * (size_t)llabs(self->overlap) + (size_t)4 * TPI_MARGIN;
}

void tpi_place_layout(tpi_layout *layout, const tpi_case *self, size_t buffer, size_t region_size);

/* Sets the margins from `low`, after that or the span has changed. */
void tpi_set_margins(tpi_layout *layout, size_t region_size);

/* The offset of a row as the body numbers them. */
static inline size_t tpi_row_offset(const tpi_layout *layout, size_t row)
{
    return layout->low +
           (layout->backwards && layout->rows ? layout->rows - 1 - row : row) * layout->pitch;
}

/* Paints every byte of the margins, padding and gaps, and none of the rows. In a sparse plane, each
 * row has margins in place of the gaps. */
void tpi_paint_around(const tpi_layout *layout, unsigned char *region, unsigned char byte);

/* Looks for a byte of the margins or gaps that is no longer `byte`. Fills the kind and the stray
 * access of `fault`, and returns true, if there is one. */
bool tpi_find_stray_write(const tpi_layout *layout, const unsigned char *region, unsigned char byte,
                          tpi_fault *fault);

#endif
