/* A case: the small descriptor from which a body's declarations get all their values. */
#ifndef TPI_CASE_CASE_H
#define TPI_CASE_CASE_H

#include "corpus/pattern.h"

#include <string.h>

/* Later lengths and choices than these come from the seed; later buffers reuse the layouts. */
enum {
    TPI_CASE_LENGTHS = 6,
    TPI_CASE_CHOICES = 16,
    TPI_CASE_LAYOUTS = 8,
    TPI_CASE_EDITS = 16,
};

/* SVE's vector lengths are the multiples of the first, up to the second, in bytes. */
enum {
    TPI_SVE_STEP = 16,
    TPI_SVE_GREATEST = 256,
    TPI_SVE_LENGTHS = TPI_SVE_GREATEST / TPI_SVE_STEP,
};

/* The length number that stands for the greatest that the bounds allow. */
#define TPI_GREATEST_LENGTH UINT32_MAX

/* Where a buffer lies. TPI_PLACE_OFFSET + k is k + 1 steps of its alignment past a cache line. */
enum {
    TPI_PLACE_ALIGNED,
    TPI_PLACE_START, /* against the guard page before it */
    TPI_PLACE_END,   /* against the guard page after it */
    TPI_PLACE_OFFSET,
    TPI_PLACE_ACROSS = UINT8_MAX, /* it starts shortly before a readable page; see `leads` */
};

/* A gap is the number of elements between rows, or TPI_GAP_ROUND + k for a stride that is rounded
 * up to a multiple of 2^k bytes. TPI_GAP_FAR + k is for a stride of just over
 * 2^(TPI_FIRST_FAR_POWER + k) bytes, in a plane that has a .max_stride. */
enum {
    TPI_GAP_ROUND = 0xe0,
    TPI_GAP_FAR = TPI_GAP_ROUND + 18,
    TPI_GAP_GREATEST = UINT8_MAX,
    TPI_FIRST_FAR_POWER = 24,
};

/* What the tested side finds just before and after a read-only input. */
typedef enum tpi_surroundings {
    TPI_ROUND_PAINT,   /* one byte, which the seed picks */
    TPI_ROUND_ZEROS,   /* terminators */
    TPI_ROUND_COPIES,  /* the input's own elements, as if it were repeated */
    TPI_ROUND_SCALAR,  /* the value of a TP_VALUE, which a search may be looking for */
    TPI_ROUND_SPECIAL, /* one of the input's specials, such as a newline or a NaN */
    TPI_SURROUNDINGS_COUNT
} tpi_surroundings;

enum {
    /* The ABIs align the stack to this many bytes, and a case sets where it lies in a cache line.
     */
    TPI_STACK_STEP = 16,
    TPI_STACK_OFFSETS = 4,
};

/* How the inputs of one case resemble each other. */
typedef enum tpi_relation {
    TPI_INDEPENDENT,
    TPI_EQUAL,
    TPI_OPPOSITE,
    TPI_MIXED,        /* each has a pattern of its own */
    TPI_NEARLY_EQUAL, /* some or all elements are a few steps from the first input's */
    TPI_RELATION_COUNT
} tpi_relation;

typedef enum tpi_fp_mode {
    TPI_FP_NEAREST,
    TPI_FP_FLUSH,
    TPI_FP_UPWARD,
    TPI_FP_DOWNWARD,
    TPI_FP_TOWARD_ZERO,
    TPI_FP_MODE_COUNT
} tpi_fp_mode;

/* Things that a case normally does to the tested side; each of these flags leaves one out. */
enum {
    TPI_CLEAN_ARGUMENTS = 1, /* no junk above 32-bit arguments */
    TPI_CLEAN_REGISTERS = 2, /* zeros in scratch registers */
    TPI_SAME_PADDING = 4,    /* round inputs, the reference's bytes */
    TPI_SAME_POISON = 8,     /* in outputs, the reference's bytes */
    TPI_GENTLEST = 15,
};

typedef enum tpi_edit_kind {
    TPI_EDIT_PLAIN,
    TPI_EDIT_BITS,     /* `value`, clamped to the domain */
    TPI_EDIT_SPECIAL,  /* special number `value` */
    TPI_EDIT_GREATEST, /* the domain's bounds */
    TPI_EDIT_LEAST,
    TPI_EDIT_POWER, /* a float's fraction is cleared */
    TPI_EDIT_FLIP,  /* bit number `value`, modulo the width, is inverted */
    /* As TPI_EDIT_BITS, but the input is taken for rows of `at` elements, of which the last may be
     * incomplete, and `count` places are overwritten from its start, a column at a time. */
    TPI_EDIT_COLUMNS,
    TPI_EDIT_KIND_COUNT
} tpi_edit_kind;

/* Inputs are numbered as a body declares them. These numbers stand for more than an input. */
enum {
    TPI_EVERY_ARRAY = 0xffff,
    TPI_DRAWS = 0xfffe,
};

#define TPI_TO_THE_END UINT32_MAX

/* Under TPI_EXHAUSTIVE, arrays count through the low half of the phase and scalars the high half.
 */
#define TPI_SCALAR_PHASE_SHIFT 32

/* Overwrites `count` elements of an input. `at` wraps round its size, so -1 is the last. */
typedef struct tpi_edit {
    uint64_t value;
    int32_t at;
    uint32_t count;
    uint16_t operand;
    uint8_t kind;
} tpi_edit;

typedef struct tpi_case {
    uint64_t seed;
    uint64_t phase;
    /* Each counts the steps from the least value allowed, and wraps round past the greatest. */
    uint64_t lengths[TPI_CASE_LENGTHS];
    uint32_t choices[TPI_CASE_CHOICES];
    /* By the order in which buffers are declared; the masks have a bit for each. */
    uint8_t places[TPI_CASE_LAYOUTS];
    uint8_t gaps[TPI_CASE_LAYOUTS];
    /* For TPI_PLACE_ACROSS: the steps of its alignment from its start to the next page. */
    uint8_t leads[TPI_CASE_LAYOUTS];
    /* The bytes from an input that is in place to the output that may overlap it. It wraps round
     * where the two would lie apart. */
    int32_t overlap;
    uint8_t backwards;     /* the stride is negative, if it may be */
    uint8_t in_place;      /* the input is writable, and the output that may alias it does */
    uint16_t slack;        /* bytes between a buffer and the guard page that it is placed against */
    uint16_t vector_bytes; /* the SVE vector length; 0 for the process's own */
    /* If not 0, calls are watched for their use of static storage and of the stack. One that may
     * write below the red zone is interrupted after each of its first so many instructions. */
    uint16_t interruptions;
    uint8_t pattern;
    uint8_t draw_pattern; /* TPI_PLAIN for draws that are uniform, but for a bias to the ends */
    uint8_t relation;
    uint8_t surroundings;
    uint8_t stack_offset; /* in units of TPI_STACK_STEP */
    bool ascending;       /* later buffers have higher addresses, instead of lower ones */
    bool upper_junk;      /* the upper halves of vector registers hold junk at a call */
    bool blanks;  /* very long outputs start as zeros, and have memory only where they are used */
    bool repeats; /* very long read-only inputs repeat, and so need little memory */
    uint8_t fp_mode;
    uint8_t gentle;
    bool optional; /* being too large is no error */
    bool timed;    /* calls are timed instead of checked; no token has this */
    uint8_t edit_count;
    tpi_edit edits[TPI_CASE_EDITS];
} tpi_case;

/* The bytes in use: most cases have few edits. */
static inline size_t tpi_case_size(const tpi_case *self)
{
    return offsetof(tpi_case, edits) + self->edit_count * sizeof(tpi_edit);
}

static inline void tpi_copy_case(tpi_case *to, const tpi_case *from)
{
    memcpy(to, from, offsetof(tpi_case, edits));
    if (from->edit_count)
        memcpy(to->edits, from->edits, from->edit_count * sizeof(tpi_edit));
}

/* False if the case has no room for it. */
static inline bool tpi_add_edit(tpi_case *self, tpi_edit edit)
{
    if (self->edit_count == TPI_CASE_EDITS)
        return false;
    self->edits[self->edit_count++] = edit;
    return true;
}

#endif
