/* The replay token: a case as a word that is safe in a shell. It need not outlive a release. */
#ifndef TPI_CASE_TOKEN_H
#define TPI_CASE_TOKEN_H

#include "case/codec.h"

enum {
    TPI_TOKEN_SIZE = 1536
};

void tpi_encode_case(const tpi_case *self, char token[TPI_TOKEN_SIZE]);

/* Whether two cases have the same token. */
bool tpi_is_same_case(const tpi_case *a, const tpi_case *b);

/* Takes either case of letter. False for a token that is cut short, mistyped, or made by a version
 * that would give it another meaning. */
bool tpi_decode_case(const char *token, tpi_case *self);

#endif
