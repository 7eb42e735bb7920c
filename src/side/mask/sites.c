/* Finds the CPUID and XGETBV instructions in machine code.
 *
 * Their bytes also occur inside other instructions and in tables, and decoding a large library
 * takes seconds. So a byte scan finds candidates, and only the code around each is decoded. */
#include "side/mask/sites.h"

#include "os/unwind.h"

#include <Zydis/Zydis.h>
#include <emmintrin.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    ESCAPE = 0x0f,
    CPUID_OPCODE = 0xa2,
    XGETBV_OPCODE = 0x01,
    XGETBV_MODRM = 0xd0,
    /* Decoding that starts inside an instruction falls into step well within this many bytes. */
    RUN_UP_BYTES = 256,
    NEIGHBOURS = 12,
    LARGEST_OFFSET = 1 << 26,
};

static bool is_candidate(const uint8_t *at, const uint8_t *end)
{
    if (end - at < 2 || at[0] != ESCAPE)
        return false;
    return at[1] == CPUID_OPCODE ||
           (at[1] == XGETBV_OPCODE && end - at > 2 && at[2] == XGETBV_MODRM);
}

static __m128i bytes_equal(const uint8_t *at, uint8_t value)
{
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)at), _mm_set1_epi8((char)value));
}

static bool block_may_hold_candidate(const uint8_t *at)
{
    const __m128i opcodes = bytes_equal(at + 1, CPUID_OPCODE) | bytes_equal(at + 1, XGETBV_OPCODE);
    return _mm_movemask_epi8(bytes_equal(at, ESCAPE) & opcodes) != 0;
}

static uint8_t *next_candidate(uint8_t *at, const uint8_t *end)
{
    const ptrdiff_t block = sizeof(__m128i);
    for (; at < end; at++) {
        while (end - at > block && !block_may_hold_candidate(at))
            at += block;
        if (is_candidate(at, end))
            return at;
    }
    return NULL;
}

typedef struct instruction {
    ZydisDecodedInstruction head;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} instruction;

/* A byte that does not decode is an invalid instruction of length 1. */
static void decode(const uint8_t *at, const uint8_t *end, instruction *out)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    if (!ZYAN_SUCCESS(
            ZydisDecoderDecodeFull(&decoder, at, (size_t)(end - at), &out->head, out->operands)))
        out->head = (ZydisDecodedInstruction){.length = 1};
}

static bool starts_instruction(const uint8_t *from, const uint8_t *candidate, const uint8_t *end)
{
    instruction next;
    for (; from < candidate; from += next.head.length)
        decode(from, end, &next);
    return from == candidate;
}

/* Whether a routine that detects the CPU could hold this instruction. About half of what random
 * data decodes to fails the test, which helps to tell a table from code. */
static bool is_ordinary(const instruction *it)
{
    if (it->head.attributes & (ZYDIS_ATTRIB_IS_PRIVILEGED | ZYDIS_ATTRIB_HAS_LOCK) ||
        it->head.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
        return false;
    for (size_t i = 0; i < it->head.operand_count_visible; i++) {
        const ZydisDecodedOperandMem *const memory = &it->operands[i].mem;
        if (it->operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY &&
            memory->type == ZYDIS_MEMOP_TYPE_MEM && memory->base != ZYDIS_REGISTER_RIP &&
            llabs(memory->disp.value) > LARGEST_OFFSET)
            return false;
    }
    switch (it->head.meta.category) {
    case ZYDIS_CATEGORY_INVALID:
    case ZYDIS_CATEGORY_FLAGOP:
    case ZYDIS_CATEGORY_INTERRUPT:
    case ZYDIS_CATEGORY_IO:
    case ZYDIS_CATEGORY_IOSTRINGOP:
    case ZYDIS_CATEGORY_STRINGOP:
    case ZYDIS_CATEGORY_X87_ALU:
        return false;
    default:
        return true;
    }
}

static bool loads(const instruction *it, ZydisRegister wanted)
{
    const ZydisDecodedOperand *const target = &it->operands[0];
    switch (it->head.mnemonic) {
    case ZYDIS_MNEMONIC_XOR:
        if (it->operands[1].type != ZYDIS_OPERAND_TYPE_REGISTER ||
            it->operands[1].reg.value != target->reg.value)
            return false;
        break;
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_LEA:
        break;
    default:
        return false;
    }
    return target->type == ZYDIS_OPERAND_TYPE_REGISTER && target->size >= 32 &&
           ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, target->reg.value) ==
               wanted;
}

/* Whether ordinary code loads the candidate's argument and then runs into it. */
static bool is_led_up_to(const uint8_t *from, const uint8_t *candidate, const uint8_t *end)
{
    const ZydisRegister argument =
        candidate[1] == CPUID_OPCODE ? ZYDIS_REGISTER_RAX : ZYDIS_REGISTER_RCX;
    int reach = 0;
    instruction next;
    for (; from < candidate; from += next.head.length) {
        decode(from, end, &next);
        if (!is_ordinary(&next))
            reach = 0;
        else if (loads(&next, argument))
            reach = NEIGHBOURS;
        else
            reach--;
    }
    return from == candidate && reach > 0;
}

static bool is_followed_by_code(const uint8_t *at, const uint8_t *end)
{
    instruction next;
    for (int count = 0; count < NEIGHBOURS; count++, at += next.head.length) {
        decode(at, end, &next);
        if (!is_ordinary(&next))
            return false;
        if (next.head.meta.category == ZYDIS_CATEGORY_RET ||
            next.head.meta.category == ZYDIS_CATEGORY_UNCOND_BR)
            break;
    }
    return true;
}

static bool is_site(const tpi_code *code, const uint8_t *candidate)
{
    const tpi_span known = tpi_function_before(code->frame_header, (uintptr_t)candidate);
    const bool is_here = known.begin >= (uintptr_t)code->begin;
    const uint8_t *const known_end = is_here ? (const uint8_t *)known.end : code->begin;
    if (candidate < known_end)
        return starts_instruction((const uint8_t *)known.begin, candidate, code->end);

    /* Assembly often has no unwind information, and may keep tables among its functions. */
    const uint8_t *const from =
        candidate - known_end > RUN_UP_BYTES ? candidate - RUN_UP_BYTES : known_end;
    return is_led_up_to(from, candidate, code->end) && is_followed_by_code(candidate, code->end);
}

uint8_t *tpi_next_site(const tpi_code *code, uint8_t *from)
{
    uint8_t *candidate = next_candidate(from, code->end);
    while (candidate && !is_site(code, candidate))
        candidate = next_candidate(candidate + 1, code->end);
    return candidate;
}
