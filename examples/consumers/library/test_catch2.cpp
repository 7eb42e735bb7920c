// The suite of test.c under Catch2. The ParityKernel in gain.c becomes one of its tests too.
#include "gain.h"

#include <tierparity/catch2.h>
#include <vector>

ParityTest(gain, wrapper)
{
    TP_LENGTH(n, .max = 1000);
    TP_VALUE(float, factor);
    TP_IN(float, in, n);
    std::vector<float> out(n);
    gain(out.data(), in, factor, n);
    TP_RESULT_ARRAY(out.data(), out.size());
}
