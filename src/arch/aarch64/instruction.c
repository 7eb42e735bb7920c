/* Decodes AArch64 code. The encodings are those of the Arm Architecture Reference Manual. */
#include "arch/instruction.h"

#include <string.h>

enum {
    LINK_REGISTER = 30,
    ZERO_REGISTER = 31,
    ADDRESS_BITS = 48, /* a signed pointer has its code above these */
};

/* None is told apart: qemu refuses what its CPU lacks. */
const tpi_extension tpi_extensions[] = {{.decoders_name = NULL}};

const char *tpi_load_decoder(void)
{
    return NULL;
}

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint32_t field(uint32_t word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

/* A signed field that counts instructions, in bytes. */
static uintptr_t distance(uint32_t word, unsigned lowest, unsigned width)
{
    const uintptr_t sign = (uintptr_t)1 << (width - 1);
    return ((field(word, lowest, width) ^ sign) - sign) * sizeof word;
}

static bool is_adrp(uint32_t word)
{
    return (word & 0x9f000000) == 0x90000000;
}

/* What ADR or ADRP computes. */
static uintptr_t address_from(uint32_t word, uintptr_t address)
{
    const uintptr_t amount = distance(word, 5, 19) + field(word, 29, 2);
    return is_adrp(word) ? (address >> 12 << 12) + (amount << 12) : address + amount;
}

static uintptr_t data_of(uint32_t word, uint32_t next, uintptr_t address)
{
    const bool is_literal_load = (word & 0x3b000000) == 0x18000000;
    const bool is_adr = (word & 0x9f000000) == 0x10000000;
    const bool next_adds_constant = (next & 0xffc00000) == 0x91000000;
    /* gcc's jump tables hold distances from a label in the code, which this ADD scales. */
    const bool next_adds_distance = (next & 0xffe0dc00) == 0x8b208800;
    if (is_adrp(word) && next_adds_constant)
        return address_from(word, address) + field(next, 10, 12);
    if (is_adr && !next_adds_distance)
        return address_from(word, address);
    return is_literal_load ? address + distance(word, 5, 19) : 0;
}

/* That of an ADD, SUB or CMP; or of a MOVZ or MOVN, with the MOVKs that complete it. */
static uint64_t immediate_of(const uint8_t *bytes, size_t size)
{
    const uint32_t word = word_at(bytes);
    if ((word & 0x1f800000) == 0x11000000)
        return (uint64_t)field(word, 10, 12) << 12 * field(word, 22, 1);
    if ((word & 0x3f800000) != 0x12800000)
        return 0;
    uint64_t value = (uint64_t)field(word, 5, 16) << 16 * field(word, 21, 2);
    value = field(word, 30, 1) ? value : ~value;
    for (size_t at = sizeof word; at + sizeof word <= size && at < TPI_DECODED_BYTES;
         at += sizeof word) {
        const uint32_t later = word_at(bytes + at);
        const unsigned shift = 16 * field(later, 21, 2);
        if ((later & 0x7f800000) == 0x72800000 && field(later, 0, 5) == field(word, 0, 5))
            value = (value & ~(UINT64_C(0xffff) << shift)) | (uint64_t)field(later, 5, 16) << shift;
    }
    return word >> 31 ? value : (uint32_t)value;
}

/* BR, BLR and RET, with or without pointer authentication. */
static void decode_register_branch(uint32_t word, const ucontext_t *context,
                                   tpi_instruction *decoded)
{
    const uint32_t operation = field(word, 21, 3);
    const uint32_t source = field(word, 5, 5);
    decoded->flow = operation == 0 ? TPI_JUMPS : operation == 1 ? TPI_CALLS : TPI_RETURNS;
    decoded->is_indirect = decoded->flow != TPI_RETURNS;
    if (decoded->is_indirect && context && source != ZERO_REGISTER)
        decoded->target = context->uc_mcontext.regs[source] & (((uintptr_t)1 << ADDRESS_BITS) - 1);
}

bool tpi_decode(const uint8_t *bytes, size_t size, uintptr_t address, const ucontext_t *context,
                tpi_instruction *decoded)
{
    if (size < sizeof(uint32_t) || address % sizeof(uint32_t))
        return false;
    const uint32_t word = word_at(bytes);
    const uint32_t next =
        is_adrp(word | 1U << 31) && size >= 2 * sizeof word ? word_at(bytes + 4) : 0;
    const bool is_sve = (word & 0x1e000000) == 0x04000000;
    const bool is_simd_or_its_load = (word & 0x0c000000) == 0x0c000000;
    const bool is_crc32 = (word & 0x7fe0e000) == 0x1ac04000;
    const bool is_nop = word == 0xd503201f;
    const bool is_udf = word >> 16 == 0;
    const bool is_brk_or_hlt =
        (word & 0xffe00000) == 0xd4200000 || (word & 0xffe00000) == 0xd4400000;
    *decoded = (tpi_instruction){.data = data_of(word, next, address),
                                 .immediate = immediate_of(bytes, size),
                                 .flow = is_udf || is_brk_or_hlt ? TPI_TRAPS : TPI_GOES_ON,
                                 .length = sizeof word,
                                 .is_padding = is_nop || word == 0,
                                 .is_of_tier = is_sve || is_simd_or_its_load || is_crc32,
                                 .takes_return_address =
                                     (word & ~31U) == 0xaa1e03e0 /* MOV from the link register */};
    if ((word & 0x7c000000) == 0x14000000) { /* B, BL */
        decoded->flow = word >> 31 ? TPI_CALLS : TPI_JUMPS;
        decoded->target = address + distance(word, 0, 26);
    } else if ((word & 0x7c000000) == 0x34000000 || word >> 24 == 0x54) { /* CBZ, TBZ, B.cond */
        const bool tests_bit = (word & 0x7e000000) == 0x36000000;
        decoded->flow = TPI_BRANCHES;
        decoded->target = address + distance(word, 5, tests_bit ? 14 : 19);
    } else if ((word & 0xfe000000) == 0xd6000000) {
        decode_register_branch(word, context, decoded);
    }
    return true;
}

void tpi_take_branch(const tpi_instruction *decoded, uintptr_t address, ucontext_t *context)
{
    if (decoded->flow == TPI_CALLS)
        context->uc_mcontext.regs[LINK_REGISTER] = address + decoded->length;
    context->uc_mcontext.pc = decoded->target;
}

/* An entry starts with an optional BTI, then ADRP x16 and LDR x17, [x16, offset]. */
uintptr_t tpi_slot_of_stub(uintptr_t address, size_t size)
{
    const uint32_t bti_c = 0xd503245f;
    if (size < 4 * sizeof(uint32_t))
        return 0;
    address += word_at((const uint8_t *)address) == bti_c ? sizeof(uint32_t) : 0;
    const uint32_t page = word_at((const uint8_t *)address);
    const uint32_t load = word_at((const uint8_t *)address + sizeof page);
    if (!is_adrp(page) || field(page, 0, 5) != 16 || (load & 0xffc003ff) != 0xf9400211)
        return 0;
    return address_from(page, address) + field(load, 10, 12) * sizeof(uintptr_t);
}
