/* A suite for the library's public function. It builds with Criterion, and without. */
#include "gain.h"

#include <tierparity/parity.h>

ParityTest(gain, wrapper)
{
    TP_LENGTH(n);
    TP_VALUE(float, factor);
    TP_IN(float, in, n);
    TP_OUT(float, out, n);
    gain(out, in, factor, n);
}
