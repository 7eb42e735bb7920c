/* Classifies AArch64 instructions by their encoding. */
#include "arch/opcode.h"

#include <string.h>

/* The groups are those of the top-level A64 encodings in the Arm Architecture Reference Manual. */
bool tpi_is_tier_instruction(const uint8_t *code)
{
    uint32_t word;
    memcpy(&word, code, sizeof word);
    const bool is_sve = (word & 0x1e000000) == 0x04000000;
    const bool is_simd_or_its_load = (word & 0x0c000000) == 0x0c000000;
    const bool is_crc32 = (word & 0x7fe0e000) == 0x1ac04000;
    return is_sve || is_simd_or_its_load || is_crc32;
}

/* The linkers give this architecture's PLT no unwind information. */
bool tpi_is_stub(const uint8_t *code)
{
    (void)code;
    return false;
}
