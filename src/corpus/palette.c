/* Works out a domain's bounds and the ranges from which its random values come. */
#include "corpus/palette.h"

enum {
    ORDINARY_BINADES = 4, /* centred on 1 where nothing bounds them */
    VAST_EXPONENT = 32,
    WIDE_EXPONENT = 40, /* a product of three stays within a float */
    ROUND_EXPONENT = 33,
    SMALL_INTEGER = 16,
    GRID_KEPT_BITS = 12,
};

static const tpi_magnitudes no_magnitudes = {1, 0};

static tpi_range range_between(tpi_order order, uint64_t low, uint64_t high)
{
    return (tpi_range){.order = order, .start = low, .last = high - low};
}

/* Appends the ranks from `low` to `high`, after a gap. */
static void extend(tpi_range *range, int gap, uint64_t low, uint64_t high)
{
    range->after[gap] = range->last;
    range->skip[gap] = low - tpi_range_rank(range, range->last) - 1;
    range->last += high - low + 1;
}

static tpi_magnitudes cut(tpi_magnitudes magnitudes, uint64_t least, uint64_t most)
{
    return (tpi_magnitudes){tpi_max(magnitudes.least, least), tpi_min(magnitudes.most, most)};
}

/* The floats with magnitudes from `least` to `most`, or all of them if there are no such. */
static tpi_range band(const tpi_palette *palette, uint64_t least, uint64_t most)
{
    const tpi_order order = palette->order;
    if (!tpi_has_magnitudes(cut(palette->reach, tpi_max(least, palette->floor), most))) {
        least = 0;
        most = UINT64_MAX;
    }
    const tpi_magnitudes above = cut(palette->by_sign[0], tpi_max(least, palette->floor), most);
    const tpi_magnitudes below = cut(palette->by_sign[1], tpi_max(least, palette->floor), most);
    if (!tpi_has_magnitudes(below))
        return range_between(order, order.zero + above.least, order.zero + above.most);
    tpi_range range = range_between(order, tpi_signed_rank(order, true, below.most),
                                    tpi_signed_rank(order, true, below.least));
    if (tpi_has_magnitudes(above))
        extend(&range, 0, order.zero + above.least, order.zero + above.most);
    return range;
}

static void split_by_sign(tpi_palette *palette)
{
    const tpi_order order = palette->order;
    const uint64_t low = palette->low;
    const uint64_t high = palette->high;
    const tpi_magnitudes above = {tpi_excess(low, order.zero), high - order.zero};
    const tpi_magnitudes below = {tpi_rank_magnitude(order, tpi_min(high, order.zero - 1)),
                                  tpi_rank_magnitude(order, low)};
    palette->by_sign[0] = high >= order.zero ? above : no_magnitudes;
    palette->by_sign[1] = low < order.zero ? below : no_magnitudes;
    palette->reach.least = high >= order.zero ? above.least : below.least;
    palette->reach.most = tpi_max(palette->by_sign[0].most, palette->by_sign[1].most);
}

/* Moves the bounds off the magnitudes whose squares are subnormal, unless there are no others. */
static void raise_floor(tpi_palette *palette)
{
    const tpi_order order = palette->order;
    const uint64_t floor = tpi_power_of_two(palette->type, (1 - tpi_bias(palette->type)) / 2);
    if (palette->reach.most < floor)
        return;
    const uint64_t low = tpi_rank_magnitude(order, palette->low);
    const uint64_t high = tpi_rank_magnitude(order, palette->high);
    if (low && low < floor)
        palette->low = palette->low < order.zero ? order.zero - 1 : order.zero + floor;
    if (high && high < floor)
        palette->high = palette->high < order.zero ? order.zero - 1 - floor : order.zero;
    palette->floor = floor;
    split_by_sign(palette);
}

void tpi_palette_start(tpi_palette *palette, const tpi_domain *domain, bool avoid_subnormals,
                       const tpi_loops *loops)
{
    const tp_type type = domain->type;
    const tpi_order order = tpi_order_of(type);
    palette->type = type;
    palette->size_class = (unsigned)__builtin_ctzll(tpi_size_of(type));
    palette->loops = &loops[palette->size_class];
    palette->non_finite = domain->non_finite && tpi_is_float(type);
    palette->order = order;
    palette->low = tpi_rank_of(order, domain->low);
    palette->high = tpi_rank_of(order, domain->high);
    palette->floor = 0;
    split_by_sign(palette);
    if (avoid_subnormals && tpi_is_float(type))
        raise_floor(palette);
    palette->plain =
        tpi_palette_at(palette, order.zero + (tpi_is_float(type) ? tpi_power_of_two(type, 0) : 1));
    palette->all = palette->floor ? band(palette, 0, UINT64_MAX)
                                  : range_between(order, palette->low, palette->high);
    if (palette->non_finite) {
        const uint64_t infinity = order.zero + tpi_infinity_bits(type);
        extend(&palette->all, 1, infinity, infinity + tpi_binades(type, 2) - 1);
    }
    palette->parts = TPI_PART_BOUNDS;
}

static void use_masked(tpi_distribution *distribution, tp_type type, tpi_masked masked)
{
    static const uint64_t repeaters[TPI_SIZE_CLASSES] = {
        UINT64_MAX / UINT8_MAX, UINT64_MAX / UINT16_MAX, UINT64_MAX / UINT32_MAX, 1};
    const uint64_t repeater = repeaters[__builtin_ctzll(tpi_size_of(type))];
    distribution->loop = TPI_LOOP_MASKED;
    distribution->parameters.masked =
        (tpi_masked){masked.mask * repeater, masked.base * repeater, masked.flip * repeater};
}

/* A range of 2^n integers, or of every encoding, needs only a mask. */
static void use_range(tpi_distribution *distribution, tp_type type, const tpi_range *range)
{
    if (range->last == tpi_all_bits(type)) {
        use_masked(distribution, type, (tpi_masked){range->last, 0, 0});
    } else if (!tpi_is_float(type) && !(range->last & (range->last + 1))) {
        use_masked(distribution, type, (tpi_masked){range->last, range->start, range->order.zero});
    } else if (!tpi_is_float(type) && tpi_size_of(type) <= sizeof(uint16_t)) {
        distribution->loop = TPI_LOOP_INTERVAL;
        distribution->parameters.interval = (tpi_interval){
            (uint16_t)tpi_bits_of(range->order, range->start), (uint16_t)(range->last + 1)};
    } else {
        distribution->loop = TPI_LOOP_RANGE;
        distribution->parameters.range = *range;
    }
}

/* Floats uniform in value, with magnitudes from `least` to `most`. */
static void use_grid(tpi_distribution *distribution, const tpi_palette *palette, uint64_t least,
                     uint64_t most)
{
    const tp_type type = palette->type;
    const int fraction_bits = tpi_formats[type].fraction_bits;
    const int unit = tpi_decode(type, most).exponent + fraction_bits + 1 - TPI_CELL_BITS;
    const tpi_magnitudes above = cut(palette->by_sign[0], least, most);
    const tpi_magnitudes below = cut(palette->by_sign[1], least, most);
    const uint64_t inner = tpi_in_units(type, least, unit, TPI_DOWN);
    const uint64_t first =
        tpi_has_magnitudes(below) ? -tpi_in_units(type, below.most, unit, TPI_UP) : inner;
    const uint64_t end =
        tpi_has_magnitudes(above) ? tpi_in_units(type, above.most, unit, TPI_UP) : -inner;
    const uint64_t strips = ((end - first - 1) >> TPI_STRIP_BITS) + 1;
    distribution->loop = TPI_LOOP_GRID;
    distribution->parameters.grid = (tpi_grid){
        /* The last strip overhangs a bound, where it is clamped, and never 0. */
        .first_cell = tpi_has_magnitudes(above) ? first : end - (strips << TPI_STRIP_BITS),
        .strips = strips,
        .rescale = tpi_binades(type, unit + tpi_bias(type) - tpi_bias(TP_F32)),
        .noise = (tpi_binades(type, 1) - 1) >> GRID_KEPT_BITS,
        .least = least,
        .most = {above.most, below.most},
        .sign = tpi_sign_bit(type),
        .fraction_bits = fraction_bits,
    };
}

/* The greatest ordinary magnitude. A vast bound gives way to a few times the other one, or 1. */
static uint64_t ordinary_limit(const tpi_palette *palette)
{
    const tp_type type = palette->type;
    const uint64_t vast = tpi_min(tpi_encode(type, (tpi_scaled){1, VAST_EXPONENT}, TPI_DOWN) + 1,
                                  tpi_infinity_bits(type) - 1);
    if (palette->reach.most < vast)
        return palette->reach.most;
    const uint64_t other = tpi_min(palette->by_sign[0].most, palette->by_sign[1].most);
    const uint64_t scale = tpi_max(palette->reach.least, other < vast ? other : 0);
    return tpi_min(palette->reach.most, tpi_max(scale, tpi_power_of_two(type, 0)) +
                                            tpi_binades(type, ORDINARY_BINADES / 2));
}

static void prepare_ordinary(tpi_palette *palette)
{
    const tp_type type = palette->type;
    use_range(&palette->bits, type, &palette->all);
    if (!tpi_is_float(type)) {
        palette->ordinary = palette->bits;
        palette->near = palette->all;
        return;
    }
    const uint64_t most = ordinary_limit(palette);
    const uint64_t spread = tpi_binades(type, ORDINARY_BINADES);
    const uint64_t least =
        tpi_max(tpi_max(palette->reach.least, palette->floor), tpi_binades(type, 1));
    palette->near = band(palette, tpi_excess(most, spread), most);
    if (most < tpi_min(palette->by_sign[0].most, palette->by_sign[1].most)) {
        const tpi_masked masked = {tpi_sign_bit(type) | (spread - 1), most - spread, 0};
        use_masked(&palette->ordinary, type, masked);
    } else if (most > least + tpi_binades(type, 1)) {
        use_grid(&palette->ordinary, palette, least, most);
    } else {
        use_range(&palette->ordinary, type, &palette->near);
    }
}

static void prepare_float_ranges(tpi_palette *palette)
{
    const tp_type type = palette->type;
    const int fraction_bits = tpi_formats[type].fraction_bits;
    const int exponent = (int)tpi_min(WIDE_EXPONENT, (uint64_t)tpi_bias(type) / 2);
    const uint64_t top = tpi_min(palette->reach.most, tpi_power_of_two(type, exponent));
    const uint64_t bottom =
        tpi_min(tpi_power_of_two(type, -exponent), tpi_excess(top, tpi_binades(type, exponent)));
    const tpi_range wide = band(palette, bottom, top);
    use_range(&palette->wide, type, &wide);
    palette->round =
        band(palette, tpi_power_of_two(type, -1),
             tpi_power_of_two(type, (int)tpi_min(ROUND_EXPONENT, (uint64_t)fraction_bits)));

    const uint64_t large = tpi_min(top, tpi_power_of_two(type, fraction_bits + 1));
    palette->large = tpi_min(palette->large, large);
    const uint64_t scale = palette->large ? palette->large : large;
    const tpi_range small =
        band(palette, tpi_excess(scale, tpi_binades(type, fraction_bits + 3)),
             tpi_max(tpi_excess(scale, tpi_binades(type, fraction_bits / 2)),
                     tpi_max(palette->reach.least, palette->floor) + tpi_binades(type, 1)));
    use_range(&palette->small, type, &small);
}

static void prepare_integer_ranges(tpi_palette *palette)
{
    const uint64_t origin = tpi_clamp(palette->order.zero, palette->low, palette->high);
    const uint64_t above = palette->high - origin;
    const uint64_t below = origin - palette->low;
    palette->wide.loop = TPI_LOOP_SPREAD;
    palette->wide.parameters.spread = (tpi_spread){
        .origin = tpi_bits_of(palette->order, origin),
        .room = {above, below},
        .downward = (below ? 128U : 0U) + (above ? 0U : 128U),
        .last_shift = (uint64_t)tpi_bit_length(above | below | 1) - 1,
    };
    palette->round = range_between(palette->order, origin - tpi_min(below, SMALL_INTEGER),
                                   origin + tpi_min(above, SMALL_INTEGER));
    use_range(&palette->small, palette->type, &palette->round);
}

static size_t decimals_below(const tpi_catalogue *catalogue, tpi_order order, uint64_t rank)
{
    size_t low = 0;
    size_t high = catalogue->decimal_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (tpi_rank_of(order, catalogue->decimals[middle]) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void prepare_ranges(tpi_palette *palette)
{
    const tpi_catalogue *const catalogue = tpi_catalogue_of(palette->type);
    const size_t first = decimals_below(catalogue, palette->order, palette->low);
    const size_t end =
        decimals_below(catalogue, palette->order, palette->high + (palette->high != UINT64_MAX));
    palette->decimals = end > first ? (tpi_table){catalogue->decimals + first, end - first}
                                    : (tpi_table){&palette->plain, 1};
    palette->large = tpi_min(palette->by_sign[0].most, palette->by_sign[1].most);
    if (tpi_is_float(palette->type))
        prepare_float_ranges(palette);
    else
        prepare_integer_ranges(palette);
}

void tpi_palette_complete(tpi_palette *palette, uint32_t parts)
{
    const uint32_t missing = parts & ~palette->parts;
    if (missing & TPI_PART_ORDINARY)
        prepare_ordinary(palette);
    if (missing & TPI_PART_RANGES)
        prepare_ranges(palette);
    if (missing & TPI_PART_SPECIALS)
        tpi_prepare_specials(palette);
    if (missing & TPI_PART_POWERS)
        tpi_prepare_powers(palette);
    if (missing & TPI_PART_EXACT)
        tpi_prepare_exact(palette);
    palette->parts |= missing;
}
