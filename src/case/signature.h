/* Works out, from where a probe's arguments arrived, which bits a call leaves undefined. */
#ifndef TPI_CASE_SIGNATURE_H
#define TPI_CASE_SIGNATURE_H

#include "arch/call.h"
#include "case/case.h"

enum {
    TPI_JUNK_MODES = (TPI_CLEAN_ARGUMENTS | TPI_CLEAN_REGISTERS) + 1
};

/* The junk for each combination of TPI_CLEAN_ARGUMENTS and TPI_CLEAN_REGISTERS. */
typedef struct tpi_signature {
    tpi_junk junk[TPI_JUNK_MODES];
} tpi_signature;

/* What a call site's two probe calls passed. <tierparity/internal/probe.h> describes them. */
typedef struct tpi_probes {
    const tpi_convention *convention;
    unsigned argument_count;
    tpi_arguments plain;
    tpi_arguments negated;
} tpi_probes;

/* Where there is doubt, a place counts as holding an argument, and is left alone. */
void tpi_learn_signature(tpi_signature *signature, const tpi_probes *probes);

#endif
