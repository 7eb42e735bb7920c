/* A library with a dispatcher of its own, for routes to reach. */
#ifndef TESTS_SIDE_LIBRARY_H
#define TESTS_SIDE_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As it loads, the library reads LIBRARY_TIER: "plain", "vector", or for a mistake "plain". */
const char *library_tier(void);

/* Each sets out[i] to in[i] + 1, and differs from the others in how it gets to its kernel. */
typedef void library_function(uint8_t *out, const uint8_t *in, size_t n);
library_function library_add;
library_function library_add_when_long;  /* short calls are plain on every tier */
library_function library_add_by_name;    /* looks its variable up in each call */
library_function library_add_by_letters; /* likewise, with no help from libc */
library_function library_add_inline;
library_function library_add_after_set_up;  /* first runs a million other instructions */
library_function library_add_in_pool;       /* in a thread that blocks every signal */
library_function library_add_in_new_thread; /* in a thread of that call's own */
library_function library_add_noisily;       /* prints, allocates, tosses coins and keeps a timer */

/* What CPUID says to the library's own code. */
bool library_sees_avx2(void);

#endif
