/* The executable segments of this process, and the breakpoints in them. */
#include "side/coverage/code.h"

#include "base/arithmetic.h"
#include "os/symbol.h"
#include "side/coverage/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

typedef TPI_BREAKPOINT_TYPE breakpoint;

static struct {
    const char *problem;
    const tpi_module_file *program;
    bool program_has_harness;
    uint64_t unloads;
    size_t count;
    tpi_code_segment segments[TPI_MOST_MODULES];
} process;

/* `list` has words with a space after each. One that ends in a star stands for any that starts so.
 */
static bool is_listed(const char *name, const char *list)
{
    for (size_t size; (size = strcspn(list, " ")); list += size + 1)
        if (list[size - 1] == '*' ? !strncmp(name, list, size - 1)
                                  : !strncmp(name, list, size) && !name[size])
            return true;
    return false;
}

static void prepare(void)
{
    const char *const preloaded = getenv("LD_PRELOAD");
    tpi_loaded_segment own;
    process.program = tpi_read_module("");
    process.program_has_harness = tpi_find_segment((uintptr_t)prepare, &own) && !*own.path;
    if (preloaded && strstr(preloaded, "vgpreload_core"))
        process.problem = "valgrind does not notice that code changes";
    else if (!process.program || (process.program_has_harness && process.program->is_stripped))
        process.problem = "the program has tierparity linked in, and no symbols to tell it by";
    else
        process.problem = tpi_load_decoder();
}

const char *tpi_prepare_code(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare);
    return process.problem;
}

static tpi_owner owner_of(const tpi_loaded_segment *segment)
{
    const char *const name = basename(segment->path);
    if (!*name)
        return TPI_OWNER_PROGRAM;
    if (tpi_holds(segment->span, (uintptr_t)prepare) || is_listed(name, "libcriterion.* "))
        return TPI_OWNER_HARNESS;
    if (is_listed(name, "libc.so* ld-musl-* "))
        return TPI_OWNER_LIBC;
    if (is_listed(name, "libstdc++.* libc++* libgomp.* libomp.* libiomp5.* libtbb.* "))
        return TPI_OWNER_THREAD_RUNTIME;
    return is_listed(name, "ld-linux* linux-vdso* libpthread.* libgcc_s.* libasan.* liblsan.* "
                           "libtsan.* libubsan.* libclang_rt.* libjemalloc.* libtcmalloc* "
                           "libmimalloc* libtbbmalloc* libZydis.* libZycore.* cpuid-mask.so ")
               ? TPI_OWNER_SYSTEM
               : TPI_OWNER_LIBRARY;
}

tpi_owner tpi_owner_at(const tpi_code_segment *code, uintptr_t function)
{
    static const char system_names[] =
        "__interceptor_* __asan_* __ubsan_* __tsan_* __msan_* __lsan_* __sanitizer_* __gcov_* "
        "__llvm_* _Unwind_* malloc calloc realloc free aligned_alloc posix_memalign memalign _Znw* "
        "_Zna* _Zdl* _Zda* ";
    const uintptr_t address = function - code->loaded.base;
    const tpi_symbol *const last =
        code->owner == TPI_OWNER_PROGRAM ? tpi_symbol_at(process.program, address, false) : NULL;
    for (size_t i = last ? (size_t)(last - process.program->symbols) + 1 : 0;
         i-- > 0 && process.program->symbols[i].span.begin == last->span.begin;) {
        const tpi_symbol *const alias = &process.program->symbols[i];
        /* The static functions that the macros define in a test's file start with tp_ too. */
        if (process.program_has_harness &&
            is_listed(alias->name, alias->is_local ? "tpi_* " : "tp_* tpi_* "))
            return TPI_OWNER_HARNESS;
        if (is_listed(alias->name, system_names))
            return TPI_OWNER_SYSTEM;
    }
    return code->owner;
}

static uint64_t name_of(const tpi_loaded_segment *segment)
{
    return XXH64(segment->path, strlen(segment->path), segment->span.end - segment->span.begin);
}

/* The mapping is private, so no file changes. */
static bool make_writable(tpi_span span)
{
    const uintptr_t first_page = span.begin & -(uintptr_t)getpagesize();
    return mprotect((void *)first_page, span.end - first_page,
                    PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
}

/* One that has been loaded again at the same address has only lost its breakpoints. */
bool tpi_code_is_in_place(void)
{
    const uint64_t unloads = tpi_count_unloads();
    for (size_t i = 0; i < process.count && unloads != process.unloads; i++) {
        tpi_code_segment *const code = &process.segments[i];
        tpi_loaded_segment now;
        if (!tpi_find_segment(code->loaded.span.begin, &now) || now.base != code->loaded.base ||
            name_of(&now) != code->name || (code->is_writable && !make_writable(now.span)))
            return false;
        code->loaded.path = now.path;
    }
    process.unloads = unloads;
    return true;
}

tpi_code_segment *tpi_known_code_at(uintptr_t address)
{
    for (size_t i = __atomic_load_n(&process.count, __ATOMIC_ACQUIRE); i-- > 0;)
        if (tpi_holds(process.segments[i].loaded.span, address))
            return &process.segments[i];
    return NULL;
}

tpi_code_segment *tpi_code_at(uintptr_t address)
{
    tpi_code_segment *const known = tpi_known_code_at(address);
    tpi_loaded_segment found;
    if (known || process.count == TPI_MOST_MODULES || !tpi_find_segment(address, &found) ||
        !found.is_code)
        return known;
    /* Only the pages that are touched take memory. */
    tpi_spot *const spots =
        mmap(NULL, (found.span.end - found.span.begin + 1) * sizeof *spots, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (spots == MAP_FAILED)
        return NULL;
    process.segments[process.count] =
        (tpi_code_segment){found, owner_of(&found), spots, false, name_of(&found)};
    return &process.segments[__atomic_fetch_add(&process.count, 1, __ATOMIC_RELEASE)];
}

tpi_span tpi_function_at(const tpi_code_segment *code, uintptr_t address,
                         bool *has_unwind_information)
{
    const uintptr_t base = code->loaded.base;
    const tpi_span unwound = tpi_function_before(code->loaded.frame_header, address);
    if (has_unwind_information)
        *has_unwind_information = tpi_holds(unwound, address);
    if (tpi_holds(unwound, address))
        return unwound;
    const tpi_symbol *const symbol =
        tpi_symbol_at(tpi_read_module(code->loaded.path), address - base, false);
    return symbol ? (tpi_span){base + symbol->span.begin, base + symbol->span.end} : (tpi_span){0};
}

bool tpi_read_instruction(const tpi_code_segment *code, uintptr_t address,
                          const ucontext_t *context, tpi_instruction *decoded)
{
    uint8_t bytes[TPI_DECODED_BYTES];
    const size_t size = tpi_min(sizeof bytes, code->loaded.span.end - address);
    const tpi_spot *const spots = tpi_spot_at(code, address);
    for (size_t i = 0; i < size; i++)
        bytes[i] = spots[i].flags & TPI_SPOT_SAVED ? spots[i].original : ((uint8_t *)address)[i];
    return tpi_decode(bytes, size, address, context, decoded);
}

/* Other threads may be running the code, so it changes in one store. */
static void store(uintptr_t address, breakpoint value)
{
    __atomic_store_n((breakpoint *)address, value, __ATOMIC_SEQ_CST);
    __builtin___clear_cache((char *)address, (char *)address + sizeof value);
}

bool tpi_plant_breakpoint(tpi_code_segment *code, uintptr_t address)
{
    if (!code->is_writable && !make_writable(code->loaded.span))
        return false;
    code->is_writable = true;
    tpi_spot *const spots = tpi_spot_at(code, address);
    if (spots->flags & (TPI_SPOT_PLANTED | TPI_SPOT_INSIDE))
        return true;
    for (size_t i = 0; i < sizeof(breakpoint); i++) {
        spots[i].original = ((const uint8_t *)address)[i];
        spots[i].flags |= TPI_SPOT_SAVED;
    }
    spots->flags |= TPI_SPOT_PLANTED;
    store(address, TPI_BREAKPOINT);
    return true;
}

void tpi_remove_breakpoint(const tpi_code_segment *code, uintptr_t address)
{
    tpi_spot *const spots = tpi_spot_at(code, address);
    if (!(spots->flags & TPI_SPOT_SAVED))
        return;
    uint8_t bytes[sizeof(breakpoint)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = spots[i].original;
    breakpoint original;
    memcpy(&original, bytes, sizeof original);
    store(address, original);
    spots->flags &= (uint16_t)~TPI_SPOT_PLANTED;
}
