/* The loops of loop.h, written once. loop_set.h includes this for each ELEMENT_BITS. */

#define NAME(name) TPI_PASTE(name##_, ELEMENT_BITS)
#define SIZE (ELEMENT_BITS / 8)
#if ELEMENT_BITS == 64
#define WORD_BITS 64
#define word uint64_t
#define words u64s
#define signed_words i64s
#else
#define WORD_BITS 32
#define word uint32_t
#define words u32s
#define signed_words i32s
#endif
#define LANES (VECTOR_BYTES / sizeof(word))
#define PRIMITIVE(name) TPI_PASTE(name##_, WORD_BITS)
#define ALL(value) ((words){0} + (word)(value))
#define SELECT(condition, yes, no) (((words)(condition) & (yes)) | (~(words)(condition) & (no)))

/* Stores `value`, an expression of the vector `counter`, for `length` elements. */
#define STORE_EACH(counter, advance, value)                                  \
    do {                                                                     \
        unsigned char *at = out;                                             \
        for (; length > LANES; length -= LANES, at += LANES * SIZE) {        \
            store_bytes(at, NAME(narrow)((u32s)(value)), LANES *SIZE, true); \
            (counter) += (advance);                                          \
        }                                                                    \
        store_bytes(at, NAME(narrow)((u32s)(value)), length *SIZE, false);   \
        leave_vectors();                                                     \
    } while (0)

/* RANDOM_LOOP defines a whole loop. STORE_RAMP stores an expression of the vector `input`. */
#define RANDOM_LOOP(name, type, map)                                                           \
    LOOP(name)                                                                                 \
    {                                                                                          \
        const type own = *(const type *)parameters;                                            \
        u32s counter = first_counters(start);                                                  \
        STORE_EACH(counter, COUNTER_ADVANCE, NAME(map)(&own, (words)scramble(counter, salt))); \
    }
#define STORE_RAMP(value)                                               \
    words input = (word)start + (word)salt * PRIMITIVE(lane_numbers)(); \
    STORE_EACH(input, (word)(salt * LANES), value)
#define LOOP(name)                                                                  \
    TARGET static void NAME(name)(void *out, size_t length, const void *parameters, \
                                  uint64_t start, uint64_t salt)

/* Signed. Compilers make one instruction of each loop. */
INLINE words NAME(clamp)(words value, words least, words most)
{
    signed_words result = (signed_words)value;
    for (size_t i = 0; i < LANES; i++)
        result[i] = result[i] > ((signed_words)least)[i] ? result[i] : ((signed_words)least)[i];
    for (size_t i = 0; i < LANES; i++)
        result[i] = result[i] < ((signed_words)most)[i] ? result[i] : ((signed_words)most)[i];
    return (words)result;
}

INLINE words NAME(ranks_in)(const tpi_range *range, words input)
{
    const words offset = NAME(scale)(input, ALL(range->last));
    return offset + (word)range->start +
           ((words)(offset > (word)range->after[0]) & (word)range->skip[0]) +
           ((words)(offset > (word)range->after[1]) & (word)range->skip[1]);
}

INLINE words NAME(reversal)(tpi_order order, words rank)
{
    return (words)((rank & (word)order.zero) == 0) & (word)order.reversed;
}

INLINE words NAME(bits_of)(tpi_order order, words rank)
{
    return rank ^ (word)order.zero ^ NAME(reversal)(order, rank);
}

INLINE words NAME(map_range)(const tpi_range *range, words input)
{
    return NAME(bits_of)(range->order, NAME(ranks_in)(range, input));
}

INLINE words NAME(map_grid)(const tpi_grid *grid, words input)
{
    /* A cell's number fits the low half of a 64-bit word, and the high half converts to 0. */
    const u32s place = (u32s)(input >> (WORD_BITS - 32 + TPI_STRIP_BITS)) * (uint32_t)grid->strips;
    const u32s cell = (place >> (32 - 2 * TPI_STRIP_BITS)) + (u32s)ALL((uint32_t)grid->first_cell);
    const words negative = (words)((signed_words)((words)cell << (WORD_BITS - 32)) < 0);
    const i32s number = (i32s)((((words)cell ^ negative) & UINT32_MAX) | 1);
    words bits = (words) __builtin_convertvector(number, f32s);
    if (ELEMENT_BITS == 64)
        bits <<= grid->fraction_bits - TPI_CELL_BITS;
    else if (ELEMENT_BITS < 32)
        bits >>= TPI_CELL_BITS - grid->fraction_bits;
    bits = (bits + (word)grid->rescale) ^ (input & (word)grid->noise);
    const words most = SELECT(negative, ALL(grid->most[1]), ALL(grid->most[0]));
    return NAME(clamp)(bits, ALL(grid->least), most) | (negative & (word)grid->sign);
}

INLINE words NAME(map_spread)(const tpi_spread *spread, words input)
{
    const words choices = (words)scramble((u32s)input, 0);
    const words below =
        (words)((signed_words)(choices & UINT8_MAX) < (signed_words)ALL(spread->downward));
    const words room = SELECT(below, ALL(spread->room[1]), ALL(spread->room[0]));
    const words distance =
        NAME(scale)(input, room) >> NAME(scale)(choices, ALL(spread->last_shift));
    return (word)spread->origin + ((distance ^ below) - below);
}

INLINE words NAME(map_trim)(const tpi_trim *trim, words input)
{
    const tpi_order order = trim->range->order;
    words rank = NAME(ranks_in)(trim->range, input);
    const words reversal = NAME(reversal)(order, rank);
    const words exponent = ((rank ^ reversal) & (word)order.reversed) >> trim->fraction_bits;
    const words cleared =
        NAME(clamp)((word)trim->cleared - exponent, ALL(0), ALL(trim->most_cleared));
    rank = ((rank ^ reversal) >> cleared << cleared) ^ reversal;
    rank = SELECT(rank < (word)trim->low, ALL(trim->low), rank);
    rank = SELECT(rank > (word)trim->high, ALL(trim->high), rank);
    return NAME(bits_of)(order, rank);
}

INLINE words NAME(map_table)(const tpi_table *table, words input)
{
    return PRIMITIVE(gather)(table->values, NAME(scale)(input, ALL(table->count - 1)));
}

INLINE words NAME(map_letters)(const alphabet *letters, words input)
{
    return PRIMITIVE(pick)(letters, input >> (WORD_BITS - 3));
}

INLINE words NAME(map_few)(const tpi_few *few, words input)
{
    const signed_words second = (signed_words)(input << 1) < 0;
    return SELECT((signed_words)input < 0, SELECT(second, ALL(few->values[3]), ALL(few->values[2])),
                  SELECT(second, ALL(few->values[1]), ALL(few->values[0])));
}

RANDOM_LOOP(few, tpi_few, map_few)
RANDOM_LOOP(range, tpi_range, map_range)
RANDOM_LOOP(grid, tpi_grid, map_grid)
RANDOM_LOOP(spread, tpi_spread, map_spread)
RANDOM_LOOP(trim, tpi_trim, map_trim)
RANDOM_LOOP(table, tpi_table, map_table)

LOOP(letters)
{
    const alphabet letters = PRIMITIVE(load_alphabet)(parameters);
    u32s counter = first_counters(start);
    STORE_EACH(counter, COUNTER_ADVANCE,
               NAME(map_letters)(&letters, (words)scramble(counter, salt)));
}

LOOP(few_ramp)
{
    const tpi_few few = *(const tpi_few *)parameters;
    STORE_RAMP(NAME(map_few)(&few, input));
}

LOOP(range_ramp)
{
    const tpi_range range = *(const tpi_range *)parameters;
    STORE_RAMP(NAME(map_range)(&range, input));
}

LOOP(ramp)
{
    (void)parameters;
    STORE_RAMP(input);
}

LOOP(masked)
{
    const tpi_masked masked = *(const tpi_masked *)parameters;
    u32s counter = first_counters(start);
    STORE_PACKED(length * SIZE, map_masked(&masked, scramble(counter, salt)));
}

LOOP(interval)
{
    const tpi_interval interval = *(const tpi_interval *)parameters;
    u32s counter = first_counters(start);
    STORE_PACKED(length * SIZE, map_interval(&interval, scramble(counter, salt), SIZE));
}

LOOP(constant)
{
    const uint64_t mask = UINT64_MAX >> (64 - ELEMENT_BITS);
    (void)parameters;
    (void)salt;
    store_repeated(out, length * SIZE, (start & mask) * (UINT64_MAX / mask));
}

#undef ELEMENT_BITS
#undef WORD_BITS
#undef word
#undef words
#undef signed_words
