/* Works out, from where a probe's arguments arrived, which bits a call leaves undefined.
 *
 * A place is an argument register or a stack word. One holds argument n only if it has n's constant
 * in the plain probe and the negated constant in the other, which rules out what earlier code left
 * there. A compiler may still have copied a constant through a register that is no argument. So
 * each finding is used only in ways for which such a copy does no harm. */
#include "case/signature.h"

#include <tierparity/internal/probe.h>

enum {
    /* The most that one argument of unknown type takes, with the padding that aligns it: the
     * registers of an __int128 or a complex number, or the stack of a long double _Complex. */
    MOST_INTEGER_REGISTERS = 3,
    MOST_VECTOR_REGISTERS = 2,
    MOST_STACK_WORDS = 5,
    /* What an argument of two words adds when it goes on the stack: its second word, padding, and
     * the first word if it passed over the last free register. */
    PAIR_STACK_WORDS = 3,
};

/* As floats, a negative number and a huge one. */
static const uint64_t junk_word = UINT64_C(0x5a5a5a5ac3c3c3c3);
static const uint64_t low_half = UINT32_MAX;
static const uint64_t all_bits = UINT64_MAX;

/* The low 64 bits of a place in each probe. */
typedef struct place {
    uint64_t plain;
    uint64_t negated;
} place;

/* What a place holds. */
typedef struct content {
    enum {
        UNKNOWN,
        NARROW,      /* a value in the low 32 bits, and nothing above it */
        WHOLE,       /* 64 bits */
        BOTH_PARTS,  /* a complex number of 64 bits */
        SECOND_PART, /* the upper word of an __int128, or an imaginary part */
    } width;
    bool is_real;
    unsigned argument; /* its n */
} content;

typedef struct findings {
    content integer[TPI_INTEGER_ARGUMENTS]; /* in the convention's order */
    content vector[TPI_VECTOR_ARGUMENTS];
    content stack[TPI_STACK_ARGUMENTS];
    /* One bit for each argument that arrived as an integer or a pointer, or as a real. */
    uint32_t integers;
    uint32_t reals;
    /* The others, such as a constant 0, a bool, a long double, or a variable argument. */
    unsigned unknown_count;
    /* No argument lies past so many places of each kind. */
    unsigned integer_limit;
    unsigned vector_limit;
    unsigned stack_limit;
} findings;

/* A constant as a float, and the upper half of it as a double. */
typedef struct real_bits {
    uint32_t as_float;
    uint32_t as_double;
} real_bits;

/* An integer argument's constant is 2^64 times a real one's, but for bits that a float drops. */
static const double integer_scale = 0x1p64;

static real_bits bits_of(uint64_t magic, double scale)
{
    const double as_double = TPI_REAL(magic) * scale;
    const float as_float = (float)as_double;
    uint32_t float_bits;
    uint64_t double_bits;
    memcpy(&float_bits, &as_float, sizeof float_bits);
    memcpy(&double_bits, &as_double, sizeof double_bits);
    return (real_bits){float_bits, (uint32_t)(double_bits >> 32)};
}

static content find_integer(place seen, unsigned n)
{
    const uint64_t magic = (uint64_t)TPI_MAGIC(n);
    const uint64_t imaginary = (uint64_t)TPI_IMAGINARY_MAGIC(n);
    if ((uint8_t)seen.plain == (uint8_t)magic && (uint8_t)seen.negated == (uint8_t)-magic) {
        const bool is_complex_int = seen.negated >> 32 == (uint32_t)imaginary;
        return (content){seen.plain == magic ? WHOLE
                         : is_complex_int    ? BOTH_PARTS
                                             : NARROW,
                         false, n};
    }
    if (seen.plain == 0 && (seen.negated == all_bits || seen.negated == imaginary))
        return (content){SECOND_PART, false, n};
    return (content){0};
}

static content find_real(place seen, unsigned n, double plain_scale, double scale)
{
    const uint32_t sign = UINT32_C(1) << 31;
    const real_bits plain = bits_of((uint64_t)TPI_MAGIC(n), plain_scale);
    const real_bits real = bits_of((uint64_t)TPI_MAGIC(n), scale);
    const real_bits imaginary = bits_of((uint64_t)TPI_IMAGINARY_MAGIC(n), scale);
    const uint32_t low = (uint32_t)seen.negated;
    const uint32_t high = (uint32_t)(seen.negated >> 32);
    if ((uint32_t)seen.plain == plain.as_float && low == (real.as_float ^ sign))
        return (content){high == imaginary.as_float ? BOTH_PARTS : NARROW, true, n};
    if (seen.plain >> 32 == plain.as_double && high == (real.as_double ^ sign))
        return (content){WHOLE, true, n};
    if ((uint32_t)seen.plain == 0 && (low == imaginary.as_float || high == imaginary.as_double))
        return (content){SECOND_PART, true, n};
    return (content){0};
}

static content identify(place seen, unsigned argument_count)
{
    content found = {0};
    for (unsigned n = 1; n <= argument_count && found.width == UNKNOWN; n++) {
        found = find_real(seen, n, TPI_PLAIN_SCALE, 1);
        if (found.width == UNKNOWN)
            found = find_real(seen, n, integer_scale, integer_scale);
        if (found.width == UNKNOWN)
            found = find_integer(seen, n);
    }
    return found;
}

static void identify_places(findings *found, const tpi_probes *probes)
{
    const tpi_arguments *const plain = &probes->plain;
    const tpi_arguments *const negated = &probes->negated;
    const unsigned count = probes->argument_count;
    for (unsigned i = 0; i < probes->convention->integer_count; i++) {
        const unsigned k = probes->convention->integer_order[i];
        found->integer[i] = identify((place){plain->integer[k], negated->integer[k]}, count);
    }
    for (unsigned i = 0; i < TPI_VECTOR_ARGUMENTS; i++)
        found->vector[i] = identify((place){plain->vector[i], negated->vector[i]}, count);
    for (unsigned i = 0; i < TPI_STACK_ARGUMENTS; i++)
        found->stack[i] = identify((place){plain->stack[i], negated->stack[i]}, count);
}

/* One bit for each argument that starts in one of these places, as a real or as an integer. */
static uint32_t arguments_in(const content *places, unsigned count, bool is_real)
{
    uint32_t set = 0;
    for (const content *one = places; one < places + count; one++)
        if (one->width != UNKNOWN && one->width != SECOND_PART && one->is_real == is_real)
            set |= UINT32_C(1) << one->argument;
    return set;
}

static unsigned count_second_parts(const content *places, unsigned count)
{
    unsigned total = 0;
    for (unsigned i = 0; i < count; i++)
        total += places[i].width == SECOND_PART;
    return total;
}

/* Whether a place holds real argument n as an integer, or any argument n as an x87 significand. */
static bool is_converted(place seen, unsigned n)
{
    const uint64_t magic = (uint64_t)TPI_MAGIC(n);
    const uint8_t truncated = (uint8_t)(TPI_PLAIN_SCALE * TPI_REAL(magic));
    return ((uint8_t)seen.plain == truncated && (uint8_t)seen.negated == 0) ||
           (seen.plain >> 32 == magic >> 31 && seen.negated == seen.plain);
}

/* One bit for each such argument. Under strict floating point, a compiler converts it at run time
 * and leaves copies of the unconverted constant, which would pass for the argument. */
static uint32_t converted_arguments(const tpi_probes *probes)
{
    const tpi_arguments *const plain = &probes->plain;
    const tpi_arguments *const negated = &probes->negated;
    uint32_t set = 0;
    for (unsigned n = 1; n <= probes->argument_count; n++) {
        bool found = false;
        for (unsigned i = 0; i < probes->convention->integer_count; i++) {
            const unsigned k = probes->convention->integer_order[i];
            found |= is_converted((place){plain->integer[k], negated->integer[k]}, n);
        }
        for (unsigned i = 0; i < TPI_STACK_ARGUMENTS; i++)
            found |= is_converted((place){plain->stack[i], negated->stack[i]}, n);
        set |= (uint32_t)found << n;
    }
    return set;
}

static void identify_arguments(findings *found, const tpi_probes *probes)
{
    const uint32_t candidates = ~converted_arguments(probes);
    found->integers = candidates & (arguments_in(found->integer, TPI_INTEGER_ARGUMENTS, false) |
                                    arguments_in(found->stack, TPI_STACK_ARGUMENTS, false));
    found->reals = candidates & (arguments_in(found->vector, TPI_VECTOR_ARGUMENTS, true) |
                                 arguments_in(found->stack, TPI_STACK_ARGUMENTS, true));
    found->unknown_count =
        probes->argument_count - (unsigned)__builtin_popcount(found->integers | found->reals);
}

static unsigned excess(unsigned count, unsigned limit)
{
    return count > limit ? count - limit : 0;
}

/* For a convention that hands out integer and vector registers separately, and then the stack. */
static void limit_by_kind(findings *found, const tpi_probes *probes)
{
    const unsigned registers = probes->convention->integer_count;
    const unsigned unknown = found->unknown_count;

    /* Such a real may also have left a copy in a vector register, and so count as known. */
    const uint32_t reals_as_integers =
        probes->convention->has_reals_as_integers
            ? arguments_in(found->integer, registers, true) |
                  arguments_in(found->stack, TPI_STACK_ARGUMENTS, true)
            : 0;
    /* An __int128 may also skip a register, so as to start in an even one. */
    const unsigned integer_words =
        (unsigned)__builtin_popcount(found->integers | reals_as_integers) +
        2 * count_second_parts(found->integer, registers);
    const unsigned real_words = (unsigned)__builtin_popcount(found->reals) +
                                count_second_parts(found->vector, TPI_VECTOR_ARGUMENTS);
    found->integer_limit = integer_words + MOST_INTEGER_REGISTERS * unknown;
    found->vector_limit = real_words + MOST_VECTOR_REGISTERS * unknown;

    unsigned words = excess(integer_words, registers) + excess(real_words, TPI_VECTOR_ARGUMENTS) +
                     MOST_STACK_WORDS * unknown;
    for (unsigned i = 0; i < words + PAIR_STACK_WORDS && i < TPI_STACK_ARGUMENTS; i++) {
        if (found->stack[i].width == SECOND_PART)
            words += PAIR_STACK_WORDS;
        /* On AArch64 a float _Complex needs two registers, so it too may pass over the last. */
        if (found->stack[i].width == BOTH_PARTS)
            words++;
    }
    found->stack_limit = words < TPI_STACK_ARGUMENTS ? words : TPI_STACK_ARGUMENTS;
}

/* For a convention in which each argument has one position, whatever its type. */
static void limit_by_position(findings *found, const tpi_probes *probes)
{
    const unsigned registers = probes->convention->integer_count;
    const unsigned on_stack = excess(probes->argument_count, registers);
    found->integer_limit = probes->argument_count - on_stack;
    /* Windows has no __float128, and clang 14 passes one in the next free vector register. */
    found->vector_limit = found->integer_limit + found->unknown_count;
    found->stack_limit = registers + on_stack;
}

/* Whether the caller set up the plain probe without passing anything in a register. */
static bool is_unused(uint64_t plain)
{
    return plain == TPI_UNUSED_MARK || plain == (uintptr_t)tpi_probe_entry;
}

static bool leaves_upper_half(const content *argument, const tpi_convention *convention)
{
    return argument->width == NARROW && !convention->fills_words;
}

static tpi_word_junk junk_above(const content *argument, const tpi_convention *convention,
                                uint64_t above)
{
    return leaves_upper_half(argument, convention) ? (tpi_word_junk){low_half, above & ~low_half}
                                                   : (tpi_word_junk){all_bits, 0};
}

static void make_word_junk(tpi_junk *junk, const findings *found, const tpi_probes *probes,
                           uint64_t above_arguments)
{
    const tpi_convention *const convention = probes->convention;
    const tpi_word_junk all_junk = {0, junk->scratch[0]};
    for (unsigned i = 0; i < convention->integer_count; i++) {
        const unsigned k = convention->integer_order[i];
        const bool unused = i >= found->integer_limit || is_unused(probes->plain.integer[k]);
        junk->integer[k] =
            unused ? all_junk : junk_above(&found->integer[i], convention, above_arguments);
    }
    const unsigned shadow_words = convention->is_positional ? convention->integer_count : 0;
    junk->stack_words = found->stack_limit;
    for (unsigned i = 0; i < found->stack_limit; i++)
        junk->stack[i] =
            i < shadow_words ? all_junk : junk_above(&found->stack[i], convention, above_arguments);
}

static void make_vector_junk(tpi_junk *junk, const findings *found, const tpi_probes *probes)
{
    for (unsigned i = 0; i < TPI_VECTOR_ARGUMENTS; i++) {
        const content *const held = &found->vector[i];
        const bool unused = i >= found->vector_limit || is_unused(probes->plain.vector[i]);
        const bool is_real = held->is_real;
        const uint64_t low = unused                                                   ? 0
                             : is_real && leaves_upper_half(held, probes->convention) ? low_half
                                                                                      : all_bits;
        const uint64_t high = unused || is_real ? 0 : all_bits;
        junk->vector_keep[i][0] = low;
        junk->vector_keep[i][1] = high;
        junk->vector_fill[i][0] = junk->scratch[0] & ~low;
        junk->vector_fill[i][1] = junk->scratch[1] & ~high;
    }
}

void tpi_learn_signature(tpi_signature *signature, const tpi_probes *probes)
{
    findings found = {0};
    identify_places(&found, probes);
    identify_arguments(&found, probes);
    if (probes->convention->is_positional)
        limit_by_position(&found, probes);
    else
        limit_by_kind(&found, probes);

    memset(signature, 0, sizeof *signature);
    for (unsigned mode = 0; mode < TPI_JUNK_MODES; mode++) {
        tpi_junk *const junk = &signature->junk[mode];
        junk->convention = probes->convention;
        junk->scratch[0] = junk->scratch[1] = mode & TPI_CLEAN_REGISTERS ? 0 : junk_word;
        make_word_junk(junk, &found, probes, mode & TPI_CLEAN_ARGUMENTS ? 0 : junk_word);
        make_vector_junk(junk, &found, probes);
    }
}
