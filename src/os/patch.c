/* Changes bytes that this process has mapped read-only. */
#include "os/patch.h"

#include "arch/host.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool tpi_patch(void *address, const void *bytes, size_t size, int protection)
{
    char *const first = address;
    const size_t offset = (uintptr_t)address % (size_t)getpagesize();
    if (mprotect(first - offset, offset + size, protection | PROT_WRITE) != 0)
        return false;
    memcpy(first, bytes, size);
    __builtin___clear_cache(first, first + size);
    return mprotect(first - offset, offset + size, protection) == 0;
}

bool tpi_divert(void (*function)(void), void (*replacement)(void))
{
    static const unsigned char jump[] = {TPI_JUMP_BYTES};
    unsigned char code[sizeof jump + sizeof replacement];
    memcpy(code, jump, sizeof jump);
    memcpy(code + sizeof jump, &replacement, sizeof replacement);
    return tpi_patch((void *)(uintptr_t)function, code, sizeof code, PROT_READ | PROT_EXEC);
}
