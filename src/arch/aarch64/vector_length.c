/* Sets the SVE vector length through Linux's prctl. */
#include "arch/vector_length.h"

#include <sys/prctl.h>

static struct {
    unsigned original; /* 0 until it has been read */
    unsigned present;  /* 0 while it is the original */
} lengths;

unsigned tpi_own_vector_bytes(void)
{
    if (!lengths.original)
        lengths.original = (unsigned)prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK;
    return lengths.original;
}

bool tpi_set_vector_bytes(unsigned bytes)
{
    if (bytes == lengths.present)
        return true;
    const unsigned original = tpi_own_vector_bytes();
    /* The kernel rounds a length down to one that it has, and says so only in the result. */
    const int result = prctl(PR_SVE_SET_VL, (unsigned long)(bytes ? bytes : original));
    if (result >= 0)
        lengths.present = bytes ? (unsigned)result & PR_SVE_VL_LEN_MASK : 0;
    return result >= 0 && lengths.present == bytes;
}
