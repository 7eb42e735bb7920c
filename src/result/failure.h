/* A failed case as plain data, with all that a report shows of it. */
#ifndef TPI_RESULT_FAILURE_H
#define TPI_RESULT_FAILURE_H

#include "case/case.h"
#include "case/observation.h"

enum {
    TPI_MOST_FAILURES = 32, /* of one verdict */
    TPI_SHORT_NAME_SIZE = 32,
    TPI_MOST_SCALARS = 16,
    TPI_MOST_ARRAYS = 8,
    TPI_MOST_COLUMNS = 4,
    TPI_MOST_ROWS = 8,
    TPI_MOST_LISTED = 12,
    TPI_MAP_WIDTH = 64,
    TPI_MAP_HEIGHT = 16,
};

/* Each is set only where an experiment supports it. Earlier ones explain more. */
typedef enum tpi_cause {
    TPI_CAUSE_UNREPEATABLE,
    TPI_CAUSE_ARGUMENT_JUNK,
    TPI_CAUSE_REGISTER_JUNK,
    TPI_CAUSE_UPPER_JUNK,
    TPI_CAUSE_RED_ZONE,
    TPI_CAUSE_STACK_ALIGNMENT,
    TPI_CAUSE_NEVER_WRITTEN,
    TPI_CAUSE_EXTRA_WRITTEN,
    TPI_CAUSE_READS_OUTPUT,
    TPI_CAUSE_READS_PADDING,
    TPI_CAUSE_IN_PLACE,
    TPI_CAUSE_OVERLAP,
    TPI_CAUSE_ADDRESS_ORDER,
    TPI_CAUSE_NEGATIVE_STRIDE,
    TPI_CAUSE_FAR_STRIDE,
    TPI_CAUSE_STRIDE,
    TPI_CAUSE_PAGE_BOUNDARY,
    TPI_CAUSE_ALIGNMENT,
    TPI_CAUSE_ALIGNED_PATH,
    TPI_CAUSE_FP_MODE,
    TPI_CAUSE_VECTOR_LENGTH,
    TPI_CAUSE_EMPTY,
    TPI_CAUSE_PERMUTED,
    TPI_CAUSE_NAN_ORDER,
    TPI_CAUSE_NAN,
    TPI_CAUSE_ZERO_SIGN,
    TPI_CAUSE_SUBNORMAL,
    TPI_CAUSE_INFINITY,
    TPI_CAUSE_ROUNDING_TIE,
    TPI_CAUSE_TIE,
    TPI_CAUSE_SIGNEDNESS,
    TPI_CAUSE_SIGN,
    TPI_CAUSE_FLOAT_INDEX,
    TPI_CAUSE_WRAPPED,
    TPI_CAUSE_OVERFLOW,
    TPI_CAUSE_FUSED,
    TPI_CAUSE_SUM_ORDER,
    TPI_CAUSE_ONE_LANE,
    TPI_CAUSE_TAIL,
    TPI_CAUSE_LONG,
    TPI_CAUSE_COUNT
} tpi_cause;
_Static_assert(TPI_CAUSE_COUNT <= 64, "a failure has one bit for each cause");

/* What a failure is a matter of, from the worst to the least. */
typedef enum tpi_severity {
    TPI_OF_MEMORY, /* a stray access; or the code crashed, hung, threw or exited */
    TPI_OF_CONVENTION,
    TPI_OF_SIGN, /* the magnitude is right */
    TPI_OF_VALUE,
    TPI_OF_NAN,
    TPI_OF_INFINITY,
    TPI_OF_SUBNORMAL,
    TPI_OF_ZERO,
    TPI_OF_FLAGS, /* the floating-point exceptions */
    TPI_OF_ROUNDING,
    TPI_SEVERITY_COUNT
} tpi_severity;

/* The greatest errors among some finite values. Each may be another value's. */
typedef struct tpi_errors {
    uint64_t ulp;
    double abs;
    double rel;
} tpi_errors;

static inline void tpi_raise_errors(tpi_errors *worst, const tpi_errors *errors)
{
    worst->ulp = errors->ulp > worst->ulp ? errors->ulp : worst->ulp;
    worst->abs = errors->abs > worst->abs ? errors->abs : worst->abs;
    worst->rel = errors->rel > worst->rel ? errors->rel : worst->rel;
}

/* A length, a choice or a value. */
typedef struct tpi_scalar {
    char name[TPI_SHORT_NAME_SIZE];
    tp_site_kind_ kind;
    tp_type type; /* TP_TYPE_COUNT: `bits` is a place in a list */
    uint64_t bits;
    uint64_t unshrunk; /* a length's */
    bool is_complex;
    uint64_t imaginary; /* here and below: of a complex number, whose real part is `bits` */
} tpi_scalar;

typedef struct tpi_element {
    uint64_t index;
    uint64_t bits;
    uint64_t imaginary;
} tpi_element;

/* A buffer: its layout, and for an input its values. */
typedef struct tpi_array {
    char name[TPI_SHORT_NAME_SIZE];
    tp_site_kind_ kind;
    tp_type type;
    uint64_t width;
    uint64_t height;
    int64_t stride;
    bool is_complex;
    bool is_plane;
    bool stride_matters;
    bool misalignment_matters;
    bool page_matters;
    uint8_t misalignment;
    uint16_t before_page; /* the bytes from its start to the next page */
    int32_t overlap;      /* the bytes from the start of `alias` to its own */
    int16_t alias;        /* the array that it is laid over, or -1 */
    bool in_table;        /* its values are a column of the table instead */
    /* If most elements are `common`, those that are not; else the first few. */
    bool has_common;
    uint64_t common;
    uint64_t common_imaginary;
    uint64_t others;
    uint32_t listed_count;
    tpi_element listed[TPI_MOST_LISTED];
} tpi_array;

typedef struct tpi_row {
    uint64_t index;
    uint64_t inputs[TPI_MOST_COLUMNS];
    uint64_t bits[TPI_ROLE_COUNT];
    bool unwritten[TPI_ROLE_COUNT];
    uint64_t imaginary_inputs[TPI_MOST_COLUMNS];
    uint64_t imaginary[TPI_ROLE_COUNT];
} tpi_row;

typedef struct tpi_failure {
    char name[TPI_TITLE_SIZE]; /* of the function that failed; empty if it is not known */
    uint32_t number;           /* in its verdict's list */
    tpi_tier_set tiers;        /* that have this failure; may be 0 if only its verdict's has */
    tpi_severity severity;
    tpi_errors worst;            /* over the whole search */
    char advice[TPI_TITLE_SIZE]; /* a declaration that was seen to accept it, or empty */
    tpi_fault fault;
    bool in_reference;
    bool against_record; /* a record stood for the reference; the verdict's text is its path */
    bool has_case;       /* false for a body that declares nothing */
    tpi_case shrunk;

    uint64_t causes; /* one bit for each tpi_cause */
    uint32_t lane;   /* for TPI_CAUSE_ONE_LANE: this one of so many */
    uint32_t lanes;

    uint32_t scalar_count;
    tpi_scalar scalars[TPI_MOST_SCALARS];
    uint32_t array_count;
    tpi_array arrays[TPI_MOST_ARRAYS];
    uint64_t draw_count;
    int64_t draws[TPI_SHOWN_DRAWS];

    /* A difference. */
    uint64_t mismatches;
    uint64_t elements;
    uint64_t width; /* 0 unless it is in a plane */
    uint64_t max_ulp;
    bool is_complex;
    bool is_pointer;         /* the bits are as tpi_encode_pointer gives them */
    tp_tolerance tolerance;  /* it points to no .abs_each */
    double largest_expected; /* for .norm */
    bool has_abs_each;
    double first_bound; /* the .abs_each of the first row */
    uint32_t row_count;
    tpi_row rows[TPI_MOST_ROWS];
    /* A plane's mismatches, a bit for each cell of so many elements. */
    uint32_t cell_width;
    uint32_t cell_height;
    uint64_t map[TPI_MAP_HEIGHT];

    /* The shell words that started the program, for a report that is read elsewhere; or empty. */
    char command[TPI_TEXT_SIZE];
} tpi_failure;

static inline uint64_t tpi_cause_bit(tpi_cause cause)
{
    return UINT64_C(1) << cause;
}

static inline bool tpi_has_cause(const tpi_failure *failure, tpi_cause cause)
{
    return failure->causes >> cause & 1;
}

#endif
