/* Decides how a valid job runs: what is packed and when, the blocks, the threads and the memory. */
#ifndef TPI_MATMUL_PLAN_H
#define TPI_MATMUL_PLAN_H

#include "kernel.h"
#include "select.h"
#include "walk.h"

typedef enum tpi_matmul_access {
    TPI_READ_IN_PLACE, /* but a panel of B that ends inside a vector is packed as it comes */
    TPI_READ_PACKED,   /* the caller's panels */
    TPI_PACK_FIRST,    /* all of it, shared by the threads */
    TPI_PACK_BY_BLOCK, /* B alone: each thread packs a block's panels when it gets to them */
} tpi_matmul_access;

/* A or B, seen as depth x extent. */
typedef struct tpi_matmul_operand {
    tp_matmul_input source;
    size_t extent;
    size_t width; /* of a panel */
    size_t count; /* of panels */
    size_t panel_bytes;
    tpi_matmul_access access;
    const char *packed; /* for TPI_READ_PACKED */
    size_t offset;      /* into the working memory */
} tpi_matmul_operand;

/* All of it is in the kernel's orientation. */
typedef struct tpi_matmul_plan {
    const tpi_matmul_code *code;
    tpi_matmul_operand a;
    tpi_matmul_operand b;
    tpi_matmul_target target;
    bool is_matvec;    /* A is one row and the columns of B are dense: there are no tiles to walk */
    bool stores_plain; /* whole vectors of sums can go straight to C */
    bool a_spills;     /* the L2 cache, between one block of columns and the next */
    ptrdiff_t a_step;  /* bytes from one panel of A to the next */
    size_t depth;
    size_t pass_depth;
    tpi_blocking blocking;
    tpi_chunk_grid grid;
    size_t threads;

    size_t thread_bytes;   /* of B's panels, for each thread */
    size_t partial_stride; /* in words, of the sums between passes; zero if C holds them */
    size_t partial_offset;
    size_t memory_bytes;
} tpi_matmul_plan;

/* The result must have elements. */
void tpi_matmul_make_plan(tpi_matmul_plan *plan, const tp_matmul_job *job, tpi_matmul_choice choice,
                          tpi_caches caches);

#endif
