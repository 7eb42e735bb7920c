/* The notable values of each type, derived from its format. */
#include "corpus/catalogue.h"

#include "corpus/domain.h"
#include "corpus/rank.h"

#include <pthread.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const uint64_t alternating_bits = UINT64_MAX / 3;
static const uint64_t root_two_q63 = UINT64_C(0xb504f333f9de6484);
static const uint64_t pi_q62 = UINT64_C(0xc90fdaa22168c234);
static const uint64_t log_two_q52 = UINT64_C(0xb17217f7d1cf7);

static tpi_catalogue catalogues[TP_TYPE_COUNT];

typedef enum signs {
    PLUS = 1,
    MINUS = 2,
    BOTH = PLUS | MINUS,
} signs;

static void add_bits(tp_type type, uint64_t bits)
{
    tpi_catalogue *const catalogue = &catalogues[type];
    bits &= tpi_all_bits(type);
    for (size_t i = 0; i < catalogue->special_count; i++)
        if (catalogue->specials[i] == bits)
            return;
    if (catalogue->special_count < TP_MAX_SPECIALS)
        catalogue->specials[catalogue->special_count++] = bits;
}

/* An integer that the type is too narrow for is left out. */
static void add(tp_type type, signs wanted, uint64_t magnitude)
{
    if (magnitude > tpi_all_bits(type))
        return;
    if (wanted & PLUS)
        add_bits(type, magnitude);
    if (wanted & MINUS)
        add_bits(type, tpi_is_float(type) ? magnitude | tpi_sign_bit(type) : -magnitude);
}

static void add_with_neighbours(tp_type type, signs wanted, uint64_t magnitude)
{
    if (tpi_is_float(type) && magnitude >= tpi_infinity_bits(type))
        return;
    add(type, wanted, magnitude);
    add(type, wanted, magnitude - 1);
    add(type, wanted, magnitude + 1);
}

static uint64_t number(tp_type type, uint64_t significand, int exponent)
{
    return tpi_encode(type, (tpi_scaled){significand, exponent}, TPI_DOWN);
}

static void add_float_classes(tp_type type)
{
    const uint64_t infinity = tpi_infinity_bits(type);
    const uint64_t least_normal = tpi_binades(type, 1);
    const uint64_t quiet = least_normal / 2;
    add(type, BOTH, 0);
    add(type, BOTH, infinity - 1);
    add(type, BOTH, infinity);
    add(type, BOTH, infinity | quiet);
    /* Truncation turns this NaN into an infinity, and rounding carries the next into the sign. */
    add(type, PLUS, infinity | 1);
    add(type, PLUS, infinity | (least_normal - 1));
    add(type, BOTH, 1);
    add(type, BOTH, number(type, 1, 0));
    add(type, BOTH, least_normal - 1);
    add(type, BOTH, least_normal);
    add(type, PLUS, quiet);
    add(type, MINUS, alternating_bits & (least_normal - 1));
    add(type, MINUS, infinity | (quiet - 1));
    add(type, MINUS, infinity | quiet | (alternating_bits & (quiet - 1)));
}

/* Where the ways of rounding to a whole number part. */
static void add_float_ties(tp_type type)
{
    const int fraction_bits = tpi_formats[type].fraction_bits;
    const uint64_t all_whole = number(type, 1, fraction_bits);
    for (uint64_t halves = 1; halves <= 5; halves += 2)
        add(type, BOTH, number(type, halves, -1));
    add(type, BOTH, number(type, 1, -1) - 1);
    add_with_neighbours(type, PLUS, number(type, 1, 0));
    add_with_neighbours(type, PLUS, all_whole);
    add(type, MINUS, all_whole + 1);
    add(type, MINUS, number(type, 1, fraction_bits - 1) + 1);
    add(type, PLUS, number(type, 1, fraction_bits + 1));
    add(type, PLUS, number(type, 1, fraction_bits + 1) - 1);
    add(type, PLUS, number(type, 1, -fraction_bits - 1));
}

/* Where doubling overflows, and where a square overflows or is subnormal. */
static void add_float_range_limits(tp_type type)
{
    const int bias = tpi_bias(type);
    add(type, PLUS, number(type, 2, 0));
    add(type, PLUS, number(type, 1, bias));
    add(type, PLUS, number(type, 1, (bias + 1) / 2));
    add(type, PLUS, number(type, 3, -(bias + 5) / 2));
}

/* Where conversion to an integer type saturates. */
static void add_integer_limits(tp_type type, int value_bits, bool is_signed)
{
    const uint64_t limit = number(type, 1, value_bits);
    const uint64_t greatest = UINT64_MAX >> (64 - value_bits);
    if (limit == tpi_infinity_bits(type))
        return;
    add(type, is_signed ? BOTH : PLUS, limit);
    add(type, PLUS, number(type, greatest, 0));
    if (value_bits < 64)
        add(type, PLUS, number(type, 2 * greatest + 1, -1));
    if (is_signed)
        add(type, MINUS, tpi_encode(type, (tpi_scaled){greatest + 2, 0}, TPI_UP));
}

/* Where conversion to a narrower float ties, overflows and underflows. */
static void add_narrowing(tp_type type, tp_type narrow, bool rare)
{
    const int precision = tpi_formats[narrow].fraction_bits + 1;
    const int bias = tpi_bias(narrow);
    const uint64_t one = UINT64_C(1) << precision;
    const uint64_t even_tie = number(type, one + 1, -precision);
    const uint64_t odd_tie = number(type, one + 3, -precision);
    const uint64_t overflow = number(type, 2 * one - 1, bias - precision);
    const uint64_t underflow = number(type, 1, 1 - bias - precision);
    if (rare) {
        add(type, MINUS, odd_tie - 1);
        add(type, MINUS, overflow);
        add(type, PLUS, number(type, one - 1, bias + 1 - precision));
        add(type, MINUS, underflow + 1);
        add(type, PLUS, number(type, 3, 1 - bias - precision));
        add_with_neighbours(type, PLUS, number(type, 1, 1 - bias));
        return;
    }
    add(type, PLUS, even_tie);
    add(type, PLUS, even_tie + 1);
    add(type, PLUS, odd_tie);
    add(type, PLUS, overflow);
    add(type, PLUS, overflow - 1);
    add(type, PLUS, underflow);
}

static void add_narrowings(tp_type type, bool rare)
{
    for (tp_type narrow = 0; narrow < TP_TYPE_COUNT; narrow++)
        if (tpi_is_float(narrow) && tpi_size_of(narrow) < tpi_size_of(type))
            add_narrowing(type, narrow, rare);
}

/* Where exp leaves the range, and where logarithms and sines reduce their arguments. */
static void add_function_limits(tp_type type)
{
    const uint64_t bias = (uint64_t)tpi_bias(type);
    const uint64_t vanishing = bias + tpi_formats[type].fraction_bits;
    add_with_neighbours(type, PLUS, number(type, log_two_q52 * (bias + 1), -52));
    add(type, MINUS, number(type, log_two_q52 * (bias + 1), -52) + 1);
    add(type, MINUS, number(type, log_two_q52 * (bias - 1), -52) + 1);
    add(type, MINUS, number(type, log_two_q52 * vanishing, -52));
    add(type, PLUS, number(type, root_two_q63, -63));
    for (int halvings = 0; halvings <= 2; halvings++)
        add(type, PLUS, tpi_encode(type, (tpi_scaled){pi_q62, -62 - halvings}, TPI_NEAREST));
}

static void add_float_specials(tp_type type)
{
    add_float_classes(type);
    add_float_ties(type);
    add_float_range_limits(type);
    for (int width = 8; width <= 64; width *= 2) {
        add_integer_limits(type, width - 1, true);
        add_integer_limits(type, width, false);
    }
    add_narrowings(type, false);
    add_function_limits(type);
    add_narrowings(type, true);
    static const int powers[] = {-1, 7, 8, 15, 16, 23, 24, 31, 32};
    for (size_t i = 0; i < COUNT_OF(powers); i++)
        add_with_neighbours(type, PLUS, number(type, 1, powers[i]));
    add_with_neighbours(type, MINUS, number(type, 1, 0));
    add(type, MINUS, tpi_sign_bit(type) - 1);
}

/* The edges of the character classes of ASCII, base64, JSON, UTF-8 and UTF-16. */
static void add_text(tp_type type)
{
    static const unsigned char bytes[] = "\t\n\r\"+,-/09:=AZ[\\_`az{"
                                         "\x8f\x90\x9f\xa0\xbf\xc1\xc2\xdf\xe0\xed\xef\xf4\xf5";
    static const uint32_t code_points[] = {0x7ff,  0x800,  0xd7ff, 0xd800,   0xdbff,
                                           0xdc00, 0xdfff, 0xe000, 0x10ffff, 0x110000};
    for (size_t i = 0; tpi_size_of(type) == 1 && bytes[i]; i++)
        add(type, PLUS, bytes[i]);
    for (size_t i = 0; tpi_size_of(type) <= 4 && i < COUNT_OF(code_points); i++)
        add(type, PLUS, code_points[i]);
}

/* Where conversion to a float first rounds, and where rounding twice differs from rounding once. */
static void add_inexact_integers(tp_type type, tp_type target)
{
    const int precision = tpi_formats[target].fraction_bits + 1;
    const uint64_t exact = UINT64_C(1) << precision;
    const uint64_t quarter = tpi_sign_bit(type) / 2;
    if (exact >= quarter)
        return;
    add_with_neighbours(type, PLUS, exact);
    add(type, BOTH, exact + 3);
    add(type, PLUS, quarter + (quarter >> precision) + 1);
    add(type, PLUS, 2 * quarter + (2 * quarter >> precision) + 1);
}

static void add_integer_specials(tp_type type)
{
    static const uint8_t repeated_bytes[] = {0x55, 0xaa, 0x33, 0xcc, 0x0f, 0xf0, 0x01, 0x7f, 0x80};
    const int bits = 8 * (int)tpi_size_of(type);
    const uint64_t sign = tpi_sign_bit(type);
    add_with_neighbours(type, BOTH, 1);
    add_with_neighbours(type, PLUS, sign);
    add(type, BOTH, sign / 2);
    for (int width = bits / 2; width >= 8; width /= 2) {
        add_with_neighbours(type, BOTH, UINT64_C(1) << (width - 1));
        add_with_neighbours(type, PLUS, UINT64_C(1) << width);
        add(type, MINUS, UINT64_C(1) << width);
        add_bits(type, UINT64_MAX / (UINT64_C(1) << width | 1));
    }
    for (uint64_t shift = 4; shift <= 64; shift *= 2)
        add_with_neighbours(type, PLUS, shift);
    for (size_t i = 0; i < COUNT_OF(repeated_bytes); i++)
        add_bits(type, UINT64_MAX / UINT8_MAX * repeated_bytes[i]);
    add_bits(type, UINT64_C(0x0807060504030201));
    add(type, PLUS, sign / 2 - 1);
    /* The least value whose square overflows. */
    add(type, BOTH, (root_two_q63 >> (64 - bits / 2)) + 1);
    add_inexact_integers(type, TP_F32);
    add_inexact_integers(type, TP_F64);
    add_text(type);
    static const int sample_depths[] = {10, 12, 23};
    for (size_t i = 0; i < COUNT_OF(sample_depths); i++)
        add_with_neighbours(type, PLUS, UINT64_C(1) << sample_depths[i]);
}

/* Writes the magnitudes in rising order and returns their number. */
static size_t short_decimals(tp_type type, uint64_t *magnitudes)
{
    enum {
        MOST_HUNDREDTHS = 1000,
    };
    size_t count = 0;
    if (tpi_is_float(type)) {
        for (uint64_t hundredths = 1; hundredths <= MOST_HUNDREDTHS;
             hundredths += hundredths < 100 ? 1 : 10) {
            const int shift = 64 - tpi_bit_length(hundredths);
            const tpi_scaled value = {(hundredths << shift) / 100, -shift};
            magnitudes[count++] = tpi_encode(type, value, TPI_NEAREST);
        }
        return count;
    }
    const uint64_t greatest = tpi_whole_domain(type)->high;
    for (uint64_t power = 10;; power *= 10) {
        magnitudes[count++] = power - 1;
        uint64_t multiple;
        for (uint64_t digit = 1; digit <= 9; digit++)
            if (!__builtin_mul_overflow(digit, power, &multiple) && multiple <= greatest)
                magnitudes[count++] = multiple;
        if (power > greatest / 10)
            return count;
    }
}

static void add_decimals(tp_type type)
{
    tpi_catalogue *const catalogue = &catalogues[type];
    const tpi_order order = tpi_order_of(type);
    uint64_t magnitudes[TPI_MOST_DECIMALS / 2];
    const size_t count = short_decimals(type, magnitudes);
    const size_t negatives = order.zero ? count : 0;
    for (size_t i = 0; i < negatives; i++)
        catalogue->decimals[i] =
            tpi_bits_of(order, tpi_signed_rank(order, true, magnitudes[count - 1 - i]));
    memcpy(catalogue->decimals + negatives, magnitudes, count * sizeof *magnitudes);
    catalogue->decimal_count = negatives + count;
}

static void compile(tp_type type)
{
    if (tpi_is_float(type))
        add_float_specials(type);
    else
        add_integer_specials(type);
    add_decimals(type);
}

/* A test is a short process that uses few types, so each is compiled on first use. */
#define COMPILER(id, name, type, is_signed, fraction) \
    static void compile_##name(void)                  \
    {                                                 \
        compile(id);                                  \
    }
TP_TYPES(COMPILER)

const tpi_catalogue *tpi_catalogue_of(tp_type type)
{
#define COMPILER_ROW(id, name, type, is_signed, fraction) {PTHREAD_ONCE_INIT, compile_##name},
    static struct {
        pthread_once_t once;
        void (*compile)(void);
    } compilers[TP_TYPE_COUNT] = {TP_TYPES(COMPILER_ROW)};
    pthread_once(&compilers[type].once, compilers[type].compile);
    return &catalogues[type];
}
