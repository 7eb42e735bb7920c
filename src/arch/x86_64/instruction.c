/* Decodes x86-64 code with Zydis, which is opened here so that it slows no other process's start.
 */
#include "arch/instruction.h"

#include "base/arithmetic.h"

#include <Zydis/Zydis.h>
#include <cpuid.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define NO_TIER TP_TIER_COUNT

/* An instruction belongs to the first row whose name for Zydis starts that of its ISA set. What an
 * old CPU takes for a NOP, such as ENDBR64 and PREFETCHW, has no row. */
const tpi_extension tpi_extensions[] = {
    {.decoders_name = NULL},
    {{"sse3", TPI_LEAF1_ECX, bit_SSE3}, TP_TIER_SSSE3, "SSE3"},
    {{"ssse3", TPI_LEAF1_ECX, bit_SSSE3}, TP_TIER_SSSE3, "SSSE3"},
    {{"sse4a", TPI_EXT1_ECX, bit_SSE4a}, NO_TIER, "SSE4A"},
    {{"sse4.2", TPI_LEAF1_ECX, bit_SSE4_2}, TP_TIER_SSE4, "SSE42"},
    {{"sse4.1", TPI_LEAF1_ECX, bit_SSE4_1}, TP_TIER_SSE4, "SSE4"},
    {{"popcnt", TPI_LEAF1_ECX, bit_POPCNT}, TP_TIER_SSE4, "POPCNT"},
    {{"aes", TPI_LEAF1_ECX, bit_AES}, TP_TIER_AVX, "AES"},
    {{"aes", TPI_LEAF1_ECX, bit_AES}, TP_TIER_AVX, "AVXAES"},
    {{"pclmul", TPI_LEAF1_ECX, bit_PCLMUL}, TP_TIER_AVX, "PCLMULQDQ"},
    {{"avx2", TPI_LEAF7_EBX, bit_AVX2}, TP_TIER_AVX2, "AVX2"},
    {{"fma4", TPI_EXT1_ECX, bit_FMA4}, NO_TIER, "FMA4"},
    {{"fma", TPI_LEAF1_ECX, bit_FMA}, TP_TIER_AVX2, "FMA"},
    {{"bmi", TPI_LEAF7_EBX, bit_BMI}, TP_TIER_AVX2, "BMI1"},
    {{"bmi2", TPI_LEAF7_EBX, bit_BMI2}, TP_TIER_AVX2, "BMI2"},
    {{"f16c", TPI_LEAF1_ECX, bit_F16C}, TP_TIER_AVX2, "F16C"},
    {{"lzcnt", TPI_EXT1_ECX, bit_LZCNT}, TP_TIER_AVX2, "LZCNT"},
    {{"movbe", TPI_LEAF1_ECX, bit_MOVBE}, TP_TIER_AVX2, "MOVBE"},
    {{"rdrnd", TPI_LEAF1_ECX, bit_RDRND}, TP_TIER_AVX2, "RDRAND"},
    {{"avx512f", TPI_LEAF7_EBX, bit_AVX512F}, TP_TIER_AVX512, "AVX512F"},
    {{"avx512cd", TPI_LEAF7_EBX, bit_AVX512CD}, TP_TIER_AVX512, "AVX512CD"},
    {{"avx512bw", TPI_LEAF7_EBX, bit_AVX512BW}, TP_TIER_AVX512, "AVX512BW"},
    {{"avx512dq", TPI_LEAF7_EBX, bit_AVX512DQ}, TP_TIER_AVX512, "AVX512DQ"},
    {{"adx", TPI_LEAF7_EBX, bit_ADX}, TP_TIER_AVX512, "ADOX_ADCX"},
    {{"rdseed", TPI_LEAF7_EBX, bit_RDSEED}, TP_TIER_AVX512, "RDSEED"},
    {{"avx512ifma", TPI_LEAF7_EBX, bit_AVX512IFMA}, TP_TIER_AVX512ICL, "AVX512_IFMA"},
    {{"avx512vbmi2", TPI_LEAF7_ECX, bit_AVX512VBMI2}, TP_TIER_AVX512ICL, "AVX512_VBMI2"},
    {{"avx512vbmi", TPI_LEAF7_ECX, bit_AVX512VBMI}, TP_TIER_AVX512ICL, "AVX512_VBMI"},
    {{"avx512vnni", TPI_LEAF7_ECX, bit_AVX512VNNI}, TP_TIER_AVX512ICL, "AVX512_VNNI"},
    {{"avx512bitalg", TPI_LEAF7_ECX, bit_AVX512BITALG}, TP_TIER_AVX512ICL, "AVX512_BITALG"},
    {{"avx512vpopcntdq", TPI_LEAF7_ECX, bit_AVX512VPOPCNTDQ}, TP_TIER_AVX512ICL, "AVX512_VPOP"},
    {{"gfni", TPI_LEAF7_ECX, bit_GFNI}, TP_TIER_AVX512ICL, "GFNI"},
    {{"gfni", TPI_LEAF7_ECX, bit_GFNI}, TP_TIER_AVX512ICL, "AVX_GFNI"},
    {{"gfni", TPI_LEAF7_ECX, bit_GFNI}, TP_TIER_AVX512ICL, "AVX512_GFNI"},
    {{"vaes", TPI_LEAF7_ECX, bit_VAES}, TP_TIER_AVX512ICL, "VAES"},
    {{"vaes", TPI_LEAF7_ECX, bit_VAES}, TP_TIER_AVX512ICL, "AVX512_VAES"},
    {{"vpclmulqdq", TPI_LEAF7_ECX, bit_VPCLMULQDQ}, TP_TIER_AVX512ICL, "VPCLMULQDQ"},
    {{"vpclmulqdq", TPI_LEAF7_ECX, bit_VPCLMULQDQ}, TP_TIER_AVX512ICL, "AVX512_VPCLMULQDQ"},
    {{"sha", TPI_LEAF7_EBX, bit_SHA}, TP_TIER_AVX512ICL, "SHA"},
    {{"xop", TPI_EXT1_ECX, bit_XOP}, NO_TIER, "XOP"},
    {{"tbm", TPI_EXT1_ECX, bit_TBM}, NO_TIER, "TBM"},
    {{.name = "avxvnni"}, NO_TIER, "AVX_VNNI"},
    {{.name = "avx512bf16"}, NO_TIER, "AVX512_BF16"},
    {{.name = "avx512fp16"}, NO_TIER, "AVX512_FP16"},
    {{.name = "avx512vp2intersect"}, NO_TIER, "AVX512_VP2"},
    {{.name = "amx-tile"}, NO_TIER, "AMX_TILE"},
    {{.name = "amx-int8"}, NO_TIER, "AMX_INT8"},
    {{.name = "amx-bf16"}, NO_TIER, "AMX_BF16"},
    {{"avx", TPI_LEAF1_ECX, bit_AVX}, TP_TIER_AVX, "AVX"},
};

static struct {
    ZydisDecoder decoder;
    __typeof__(ZydisDecoderDecodeFull) *decode;
    uint8_t extensions[ZYDIS_ISA_SET_MAX_VALUE + 1];
} zydis;

#define FIND(library, function) ((__typeof__(function) *)(uintptr_t)dlsym(library, #function))

const char *tpi_load_decoder(void)
{
    char name[sizeof "libZydis.so.65535.65535"];
    snprintf(name, sizeof name, "libZydis.so.%d.%d", (int)ZYDIS_VERSION_MAJOR(ZYDIS_VERSION),
             (int)ZYDIS_VERSION_MINOR(ZYDIS_VERSION));
    void *const library = dlopen(name, RTLD_NOW);
    if (!library)
        return "the Zydis library cannot be opened";
    FIND(library, ZydisDecoderInit)
    (&zydis.decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    zydis.decode = FIND(library, ZydisDecoderDecodeFull);
    __typeof__(ZydisISASetGetString) *const name_of = FIND(library, ZydisISASetGetString);
    for (unsigned set = 0; set <= ZYDIS_ISA_SET_MAX_VALUE; set++)
        for (size_t row = TPI_COUNT_OF(tpi_extensions); --row > 0;) {
            const char *const start = tpi_extensions[row].decoders_name;
            if (strncmp(name_of(set), start, strlen(start)) == 0)
                zydis.extensions[set] = (uint8_t)row;
        }
    return NULL;
}

static uintptr_t value_of(ZydisRegister name, const ucontext_t *context)
{
    static const int places[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                 REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                 REG_R12, REG_R13, REG_R14, REG_R15};
    const size_t number = (size_t)name - ZYDIS_REGISTER_RAX;
    return number < TPI_COUNT_OF(places) ? (uintptr_t)context->uc_mcontext.gregs[places[number]]
                                         : 0;
}

/* A bad pointer here is the code's fault, and not one for a sanitizer to report. */
__attribute__((no_sanitize("address", "undefined", "thread"))) static uintptr_t
indirect_target(const ZydisDecodedOperand *operand, uintptr_t fixed, const ucontext_t *context)
{
    const ZydisDecodedOperandMem *const memory = &operand->mem;
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
        return value_of(operand->reg.value, context);
    if (memory->segment == ZYDIS_REGISTER_FS || memory->segment == ZYDIS_REGISTER_GS)
        return 0;
    const uintptr_t computed = value_of(memory->base, context) + (uintptr_t)memory->disp.value +
                               value_of(memory->index, context) * memory->scale;
    const uintptr_t place = memory->base == ZYDIS_REGISTER_RIP ? fixed : computed;
    return place ? *(const uintptr_t *)place : 0;
}

static tpi_flow flow_of(const ZydisDecodedInstruction *head)
{
    const ZydisMnemonic name = head->mnemonic;
    const ZydisInstructionCategory category = head->meta.category;
    if (name == ZYDIS_MNEMONIC_UD0 || name == ZYDIS_MNEMONIC_UD1 || name == ZYDIS_MNEMONIC_UD2 ||
        category == ZYDIS_CATEGORY_INTERRUPT || head->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR ||
        name == ZYDIS_MNEMONIC_HLT)
        return TPI_TRAPS;
    return category == ZYDIS_CATEGORY_RET ? TPI_RETURNS
           : name == ZYDIS_MNEMONIC_CALL  ? TPI_CALLS
           : name == ZYDIS_MNEMONIC_JMP   ? TPI_JUMPS
           : head->raw.imm[0].is_relative ? TPI_BRANCHES
                                          : TPI_GOES_ON;
}

bool tpi_decode(const uint8_t *bytes, size_t size, uintptr_t address, const ucontext_t *context,
                tpi_instruction *decoded)
{
    /* CPUID and XGETBV, as the CPUID mask leaves them. */
    if (size > 2 && bytes[0] == TPI_TRAP_BYTE && (bytes[1] == 0xa2 || bytes[1] == 0x01)) {
        *decoded = (tpi_instruction){.length = bytes[1] == 0xa2 ? 2 : 3};
        return true;
    }
    ZydisDecodedInstruction head;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    if (!ZYAN_SUCCESS(zydis.decode(&zydis.decoder, bytes, size, &head, operands)))
        return false;
    const uintptr_t next = address + head.length;
    const ZydisISAExt group = head.meta.isa_ext;
    *decoded = (tpi_instruction){
        .flow = flow_of(&head),
        .length = head.length,
        /* Compilers emit TZCNT for any CPU, where BSF gives the same result. */
        .extension =
            head.mnemonic == ZYDIS_MNEMONIC_TZCNT ? 0 : zydis.extensions[head.meta.isa_set],
        .is_padding = head.mnemonic == ZYDIS_MNEMONIC_NOP || head.mnemonic == ZYDIS_MNEMONIC_INT3,
        .is_of_tier = zydis.extensions[head.meta.isa_set] || group == ZYDIS_ISA_EXT_SSE ||
                      group == ZYDIS_ISA_EXT_SSE2 || group == ZYDIS_ISA_EXT_MMX ||
                      group == ZYDIS_ISA_EXT_X87,
        .takes_return_address = head.mnemonic == ZYDIS_MNEMONIC_POP};
    /* Code that is not position-independent has addresses as displacements and immediates. */
    for (const ZydisDecodedOperand *it = operands; it < operands + head.operand_count_visible; it++)
        if (it->type == ZYDIS_OPERAND_TYPE_MEMORY)
            decoded->data =
                (uintptr_t)it->mem.disp.value + (it->mem.base == ZYDIS_REGISTER_RIP ? next : 0);
        else if (it->type == ZYDIS_OPERAND_TYPE_IMMEDIATE && it->imm.is_relative)
            decoded->target = next + it->imm.value.u;
        else if (it->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
            decoded->immediate = it->imm.value.u;
    decoded->data = decoded->data ? decoded->data : decoded->immediate;
    decoded->is_indirect = (decoded->flow == TPI_JUMPS || decoded->flow == TPI_CALLS) &&
                           operands->type != ZYDIS_OPERAND_TYPE_IMMEDIATE;
    if (decoded->is_indirect && context)
        decoded->target = indirect_target(operands, decoded->data, context);
    return true;
}

__attribute__((no_sanitize("address", "undefined", "thread"))) void
tpi_take_branch(const tpi_instruction *decoded, uintptr_t address, ucontext_t *context)
{
    greg_t *const registers = context->uc_mcontext.gregs;
    if (decoded->flow == TPI_CALLS) {
        registers[REG_RSP] -= (greg_t)sizeof address;
        *(uintptr_t *)registers[REG_RSP] = address + decoded->length;
    }
    registers[REG_RIP] = (greg_t)decoded->target;
}

uintptr_t tpi_slot_of_stub(uintptr_t address, size_t size)
{
    static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa};
    static const uint8_t jump_through_pointer[] = {0xff, 0x25};
    const uint8_t bnd = 0xf2;
    const uint8_t *code = (const uint8_t *)address;
    const uint8_t *const end = code + size;
    if (size > sizeof endbr64 && memcmp(code, endbr64, sizeof endbr64) == 0)
        code += sizeof endbr64;
    code += *code == bnd;
    int32_t distance;
    const uint8_t *const next = code + sizeof jump_through_pointer + sizeof distance;
    if (next > end || memcmp(code, jump_through_pointer, sizeof jump_through_pointer) != 0)
        return 0;
    memcpy(&distance, next - sizeof distance, sizeof distance);
    return (uintptr_t)next + (uintptr_t)distance;
}
