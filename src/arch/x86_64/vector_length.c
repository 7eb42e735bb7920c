/* On x86-64 each instruction names its vector length, so a thread has none to set. */
#include "arch/vector_length.h"

unsigned tpi_own_vector_bytes(void)
{
    return 0;
}

bool tpi_set_vector_bytes(unsigned bytes)
{
    return bytes == 0;
}
