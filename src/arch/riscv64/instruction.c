/* Decodes riscv64 code. The encodings are those of the RISC-V unprivileged specification. */
#include "arch/instruction.h"

#include "arch/signal.h"

#include <string.h>

enum {
    RETURN_ADDRESS = 1,
    STUB_REGISTER = 28, /* t3 */
};

/* The low seven bits of an instruction of 32. */
enum {
    LOAD = 0x03,
    LOAD_FP = 0x07, /* vectors too */
    OP_IMM = 0x13,
    AUIPC = 0x17,
    STORE = 0x23,
    STORE_FP = 0x27,
    FIRST_FUSED = 0x43,
    OP_V = 0x57, /* from FIRST_FUSED to here, all are floating point or vector */
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6f,
    OP_VECTOR_CRYPTO = 0x77,
};

/* None is told apart: qemu refuses what its CPU lacks. */
const tpi_extension tpi_extensions[] = {{.decoders_name = NULL}};

const char *tpi_load_decoder(void)
{
    return NULL;
}

/* The next 32 bits, of which those past `size` bytes are 0. */
static uint32_t word_at(const uint8_t *bytes, size_t size)
{
    uint32_t word = 0;
    memcpy(&word, bytes, size < sizeof word ? size : sizeof word);
    return word;
}

static uint32_t field(uint32_t word, unsigned lowest, unsigned width)
{
    return word >> lowest & ((1U << width) - 1);
}

static uint32_t opcode_of(uint32_t word)
{
    return field(word, 0, 7);
}

static uint8_t destination_of(uint32_t word)
{
    return (uint8_t)field(word, 7, 5);
}

static uint32_t source_of(uint32_t word)
{
    return field(word, 15, 5);
}

/* An immediate is scattered over its instruction. From bit `highest` down, each character of
 * `places` is the number of the immediate's bit as one digit, with a for 10, or a space for none.
 * The first is the sign. */
static uintptr_t gather(uint32_t word, unsigned highest, const char *places)
{
    static const char numbers[] = "0123456789abcdefghijk";
    uintptr_t value = 0;
    for (unsigned i = 0; places[i]; i++)
        if (places[i] != ' ' && (word >> (highest - i) & 1))
            value |= (i ? 1 : UINTPTR_MAX) << (strchr(numbers, places[i]) - numbers);
    return value;
}

/* What AUIPC computes. */
static uintptr_t upper_address(uint32_t word, uintptr_t address)
{
    return address + (uintptr_t)(int32_t)(word & 0xfffff000);
}

/* What a load, a store, ADDI or JALR adds to its source register. */
static uintptr_t offset_of(uint32_t word)
{
    const bool stores = opcode_of(word) == STORE || opcode_of(word) == STORE_FP;
    return gather(word, 31, stores ? "ba98765             43210" : "ba9876543210");
}

static void decode_jump(uint8_t link, uintptr_t target, tpi_instruction *decoded)
{
    decoded->flow = link ? TPI_CALLS : TPI_JUMPS;
    decoded->link_register = link;
    decoded->target = target;
}

static void decode_register_jump(uint8_t link, uint32_t source, uintptr_t offset,
                                 const ucontext_t *context, tpi_instruction *decoded)
{
    if (!link && source == RETURN_ADDRESS) {
        decoded->flow = TPI_RETURNS;
        return;
    }
    const uintptr_t target = context && source ? context->uc_mcontext.__gregs[source] + offset : 0;
    decode_jump(link, target & ~(uintptr_t)1, decoded);
    decoded->is_indirect = true;
}

static void decode_compressed(uint32_t half, uintptr_t address, const ucontext_t *context,
                              tpi_instruction *decoded)
{
    const bool has_one_register = field(half, 2, 5) == 0;
    decoded->is_padding = half == 0x0001 /* C.NOP */ || half == 0;
    decoded->is_of_tier = (half & 0x6001) == 0x2000;           /* C.FLD, C.FSD, and those of sp */
    decoded->takes_return_address = (half & 0xf07f) == 0x8006; /* C.MV from ra */
    if (half == 0 || half == TPI_BREAKPOINT) {
        decoded->flow = TPI_TRAPS;
    } else if ((half & 0xe003) == 0xa001) { /* C.J */
        decode_jump(0, address + gather(half, 12, "b498a673215"), decoded);
    } else if ((half & 0xc003) == 0xc001) { /* C.BEQZ, C.BNEZ */
        decoded->flow = TPI_BRANCHES;
        decoded->target = address + gather(half, 12, "843   76215");
    } else if ((half & 0xe003) == 0x8002 && has_one_register) { /* C.JR, C.JALR */
        decode_register_jump(field(half, 12, 1) ? RETURN_ADDRESS : 0, field(half, 7, 5), 0, context,
                             decoded);
    }
}

/* AUIPC gives the upper part of an address, and the next instruction usually the rest. A far call
 * or tail call is such a pair, which counts as one instruction: the linker may make it one. */
static void decode_pair(uint32_t word, uint32_t next, uintptr_t address, tpi_instruction *decoded)
{
    const uint32_t opcode = opcode_of(next);
    const uintptr_t whole = upper_address(word, address) + offset_of(next);
    if (source_of(next) != destination_of(word))
        return;
    if (opcode == JALR) {
        decode_jump(destination_of(next), whole, decoded);
        decoded->length += sizeof next;
    } else if (opcode == LOAD || opcode == LOAD_FP || opcode == STORE || opcode == STORE_FP ||
               (opcode == OP_IMM && field(next, 12, 3) == 0)) {
        decoded->data = whole;
    }
}

bool tpi_decode(const uint8_t *bytes, size_t size, uintptr_t address, const ucontext_t *context,
                tpi_instruction *decoded)
{
    const uint32_t word = word_at(bytes, size);
    const uint32_t opcode = opcode_of(word);
    const bool is_compressed = (word & 3) != 3;
    const bool is_longer = (word & 0x1f) == 0x1f;
    *decoded = (tpi_instruction){.length = is_compressed ? sizeof(uint16_t) : sizeof word};
    if (size < decoded->length || address % sizeof(uint16_t) || is_longer)
        return false;
    if (is_compressed) {
        decode_compressed((uint16_t)word, address, context, decoded);
        return true;
    }
    decoded->is_padding = word == OP_IMM; /* NOP */
    decoded->is_of_tier = opcode == LOAD_FP || opcode == STORE_FP || opcode == OP_VECTOR_CRYPTO ||
                          (opcode >= FIRST_FUSED && opcode <= OP_V);
    decoded->takes_return_address = (word & ~0xf80U) == 0x00008013; /* MV from ra */
    if (word == 0x00100073 || word == 0xc0001073) {                 /* EBREAK, UNIMP */
        decoded->flow = TPI_TRAPS;
    } else if (opcode == BRANCH) {
        decoded->flow = TPI_BRANCHES;
        decoded->target = address + gather(word, 31, "ca98765             4321b");
    } else if (opcode == JAL) {
        decode_jump(destination_of(word), address + gather(word, 31, "ka987654321bjihgfedc"),
                    decoded);
    } else if (opcode == JALR) {
        decode_register_jump(destination_of(word), source_of(word), offset_of(word), context,
                             decoded);
    } else if (opcode == AUIPC && size >= 2 * sizeof word) {
        decode_pair(word, word_at(bytes + sizeof word, sizeof word), address, decoded);
    }
    return true;
}

void tpi_take_branch(const tpi_instruction *decoded, uintptr_t address, ucontext_t *context)
{
    if (decoded->link_register)
        context->uc_mcontext.__gregs[decoded->link_register] = address + decoded->length;
    tpi_resume_at(context, decoded->target);
}

/* An entry starts with AUIPC t3 and LD t3, offset(t3). */
uintptr_t tpi_slot_of_stub(uintptr_t address, size_t size)
{
    if (size < 4 * sizeof(uint32_t))
        return 0;
    const uint8_t *const bytes = (const uint8_t *)address;
    const uint32_t upper = word_at(bytes, size);
    const uint32_t load = word_at(bytes + sizeof upper, size);
    const uint32_t jump = word_at(bytes + 2 * sizeof upper, size);
    const bool is_stub = opcode_of(upper) == AUIPC && destination_of(upper) == STUB_REGISTER &&
                         (load & 0xfffff) == 0xe3e03 && jump == 0x000e0367 /* JALR t1, t3 */;
    return is_stub ? upper_address(upper, address) + offset_of(load) : 0;
}
