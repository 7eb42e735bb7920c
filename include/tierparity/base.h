/* What every public header needs: linkage, and the status that library functions return. */
#ifndef TIERPARITY_BASE_H
#define TIERPARITY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined __cplusplus && __cplusplus < 201703L
#error "tierparity needs -std=c++17 or later"
#endif

#ifdef _WIN32
#define TPI_VISIBLE
#else
#define TPI_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define TP_API extern "C" TPI_VISIBLE
#else
#define TP_API extern TPI_VISIBLE
#endif

typedef enum tp_status {
    TP_OK,
    TP_ERROR_ARGUMENT,    /* a null pointer, or a value outside its documented range */
    TP_ERROR_SIZE,        /* a length, shape or stride that is too small or overflows */
    TP_ERROR_UNSUPPORTED, /* this CPU or architecture cannot do it */
    TP_ERROR_STATE,       /* the thread or object is in a state that forbids it */
    TP_ERROR_MEMORY,
} tp_status;

/* A short phrase for an error message. Never null. */
TP_API const char *tp_status_text(tp_status status);

#endif
