/* Cuts long and awkward slices into pieces that the loops can take. */
#include "corpus/fill.h"

enum {
    CACHE_LINE = 64,
    WORD_BYTES = 4,
    /* Copies of this size leave their source in the first-level cache. */
    COPY_BYTES = 8192,
};

void tpi_fill_pieces(const tpi_palette *palette, const tpi_slice *whole, tpi_loop_name loop,
                     const void *parameters, uint64_t key)
{
    const unsigned size_class = palette->size_class;
    const size_t epoch_length = (size_t)1 << TPI_EPOCH_BITS;
    for (tpi_slice rest = *whole; rest.length;) {
        const size_t epoch = rest.first >> TPI_EPOCH_BITS;
        const uint64_t stream = epoch ? tpi_random(key, epoch) : key;
        const size_t per_word = tpi_is_packed(loop) ? tpi_max(WORD_BYTES >> size_class, 1) : 1;
        const size_t skew = rest.first & (per_word - 1);
        tpi_slice piece = rest;
        if (skew) {
            unsigned char word[WORD_BYTES];
            tpi_fill_piece(palette, (tpi_slice){word, rest.first - skew, per_word}, loop,
                           parameters, stream);
            piece.length = tpi_min(rest.length, per_word - skew);
            memcpy(rest.out, word + (skew << size_class), piece.length << size_class);
        } else {
            /* A store that straddles two cache lines costs as much as two. */
            const size_t to_line = (-(uintptr_t)rest.out % CACHE_LINE >> size_class) & -per_word;
            const size_t to_epoch = epoch_length - rest.first % epoch_length;
            piece.length = tpi_min(rest.length, tpi_min(to_epoch, to_line ? to_line : SIZE_MAX));
            tpi_fill_piece(palette, piece, loop, parameters, stream);
        }
        rest = tpi_part_of(palette, rest, rest.first + piece.length, SIZE_MAX);
    }
}

void tpi_repeat(unsigned char *out, size_t period, size_t size)
{
    for (size_t filled = period; filled < size;) {
        const size_t piece = tpi_min(period, size - filled);
        memcpy(out + filled, out, piece);
        filled += piece;
        if (period < COPY_BYTES)
            period = filled;
    }
}

void tpi_fill_tiles(tpi_filler *fill, const tpi_fill_request *request, unsigned char *out,
                    size_t first, size_t length)
{
    const unsigned size_class = request->palette->size_class;
    const size_t start = first % TPI_TILE;
    const size_t head = tpi_min(length, TPI_TILE - start);
    const size_t wrapped = tpi_min(length - head, start);
    fill(request, out, start, head);
    if (wrapped)
        fill(request, out + (head << size_class), 0, wrapped);
    tpi_repeat(out, (size_t)TPI_TILE << size_class, length << size_class);
}
