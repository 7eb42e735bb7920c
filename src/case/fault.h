/* A fault: what went wrong in one run of a body, or between two. */
#ifndef TPI_CASE_FAULT_H
#define TPI_CASE_FAULT_H

#include "arch/signal.h"
#include "base/text.h"

#include <tierparity/internal/declare.h>

enum {
    TPI_OUTPUT_SIZE = 400
};

/* The comments say which members of tpi_fault a kind uses. */
typedef enum tpi_fault_kind {
    TPI_NO_FAULT,
    /* Found by one side. */
    TPI_PAST_END,      /* name, stray */
    TPI_BEFORE_START,  /* name, stray */
    TPI_BETWEEN_ROWS,  /* name, stray */
    TPI_INPUT_WRITTEN, /* name */
    TPI_CRASH,         /* crash; for SIGILL, text is the function */
    TPI_HANG,          /* hang */
    TPI_EXIT,          /* exit */
    TPI_EXCEPTION,     /* text */
    TPI_ASSERTION,     /* text, file, line */
    TPI_INEXACT,       /* name, type, file, line, inexact */
    TPI_REGISTER,      /* name is the kernel, and text the register */
    TPI_STACK,         /* name is the kernel */
    TPI_FP_CONTROL,    /* name is the kernel or empty, and text the register; modes */
    TPI_X87_STACK,     /* name is the kernel */
    TPI_DIRECTION,     /* name is the kernel */
    TPI_DIRTY_UPPER,   /* name is the kernel */
    /* Found by comparing two. */
    TPI_DIFFERENCE,   /* name, type, file, line */
    TPI_COUNTS,       /* name, counts */
    TPI_DIVERGED,     /* name is the first declaration that differs, or empty */
    TPI_FP_EXCEPTION, /* text names one that only the tested side raised */
    /* Not the code's fault, but the test's or the machine's. */
    TPI_MISUSE, /* text, file, line */
    TPI_FAULT_KIND_COUNT
} tpi_fault_kind;

typedef struct tpi_fault {
    tpi_fault_kind kind;
    tp_type type;
    union {
        struct {
            int64_t bytes; /* how far outside the buffer or the row the access went */
            uint64_t row;  /* for TPI_BETWEEN_ROWS, the row before the gap */
            tpi_access access;
            bool at_guard; /* a guard page stopped it, so `bytes` is only a lower bound */
        } stray;
        struct {
            int64_t signal;
            int64_t code; /* the signal's si_code */
            uint64_t address;
            tpi_access access;
        } crash;
        struct {
            int64_t seconds;
        } hang;
        struct {
            int64_t status;
        } exit;
        struct {
            uint64_t bits;
            double exact;
            double error;    /* in ULPs */
            uint64_t before; /* no run sets it, but a stored report may have it, and keeps it */
        } inexact;
        struct {
            uint64_t before;
            uint64_t after;
        } modes;
        struct {
            uint64_t reference;
            uint64_t tested;
        } counts;
    };
    unsigned line;
    char name[TPI_NAME_SIZE];
    char file[TPI_PATH_SIZE];
    char text[TPI_TEXT_SIZE];
    char output[TPI_OUTPUT_SIZE]; /* the last that a routed process printed before it died */
} tpi_fault;

static inline bool tpi_is_overrun(tpi_fault_kind kind)
{
    return kind == TPI_PAST_END || kind == TPI_BEFORE_START;
}

static inline bool tpi_is_at_guard(const tpi_fault *fault)
{
    return tpi_is_overrun(fault->kind) && fault->stray.at_guard;
}

/* Whether it takes two runs to see a fault of this kind. */
static inline bool tpi_is_comparison(tpi_fault_kind kind)
{
    return kind == TPI_DIFFERENCE || kind == TPI_COUNTS || kind == TPI_DIVERGED ||
           kind == TPI_FP_EXCEPTION;
}

/* Faults by what can excuse them. */
typedef enum tpi_fault_class {
    TPI_WRONG_VALUE, /* tp_known */
    TPI_DAMAGE,      /* tp_known_fault */
    TPI_INEXCUSABLE,
    TPI_FAULT_CLASS_COUNT
} tpi_fault_class;

static inline tpi_fault_class tpi_class_of_fault(tpi_fault_kind kind)
{
    if (tpi_is_comparison(kind) || kind == TPI_ASSERTION || kind == TPI_INEXACT)
        return TPI_WRONG_VALUE;
    return kind == TPI_HANG || kind == TPI_MISUSE ? TPI_INEXCUSABLE : TPI_DAMAGE;
}

/* Copies the name of a declaration, without the options that a result's text ends in. */
void tpi_name_site(char name[TPI_NAME_SIZE], const tp_site_ *site);

/* Makes `fault` a blank one of this kind, at a site if that is not null. */
void tpi_start_fault(tpi_fault *fault, tpi_fault_kind kind, const tp_site_ *site);

#endif
