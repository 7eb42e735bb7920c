/* Classifies x86-64 instructions by their encoding. */
#include "arch/opcode.h"

#include <string.h>

/* The ranges are those of the opcode maps in the Intel SDM, volume 2, appendix A. */
bool tpi_is_tier_instruction(const uint8_t *code)
{
    static const char legacy_prefixes[] = "\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3";
    const uint8_t rep = 0xf3;
    bool has_rep = false;
    for (; *code && strchr(legacy_prefixes, *code); code++)
        has_rep |= *code == rep;
    const bool is_rex = (*code & 0xf0) == 0x40;
    code += is_rex;

    const bool is_vex_or_evex = *code == 0xc4 || *code == 0xc5 || *code == 0x62;
    const bool is_x87 = (*code & 0xf8) == 0xd8;
    if (*code != 0x0f)
        return is_vex_or_evex || is_x87;
    const uint8_t opcode = code[1];
    const bool counts_bits = has_rep && (opcode == 0xb8 || opcode == 0xbc || opcode == 0xbd);
    return counts_bits || (opcode >= 0x10 && opcode <= 0x17) ||
           (opcode >= 0x28 && opcode <= 0x2f) || opcode == 0x38 || opcode == 0x3a ||
           (opcode >= 0x50 && opcode <= 0x7f) || (opcode >= 0xc2 && opcode <= 0xc6) ||
           opcode >= 0xd0;
}

bool tpi_is_stub(const uint8_t *code)
{
    static const char endbr64[] = "\xf3\x0f\x1e\xfa";
    const uint8_t bnd = 0xf2;
    if (strncmp((const char *)code, endbr64, strlen(endbr64)) == 0)
        code += strlen(endbr64);
    code += *code == bnd;
    /* PUSH or JMP through the GOT. */
    return code[0] == 0xff && (code[1] == 0x35 || code[1] == 0x25);
}
