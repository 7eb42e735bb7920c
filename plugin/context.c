/* What a side needs of all that Criterion would have given a test's own process.
 *
 * A parameter is copied and not made again, because making it may call the library under test. */
#include "context.h"

#include "assertion.h"
#include "registry.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <criterion/redirect.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The framework data start with this. Any number of arenas follow, each as its address and a block.
 */
typedef struct header {
    size_t entry_number;
    struct criterion_options options;
    bool has_suite_data;
    struct criterion_test_extra_data suite_data;
} header;

static bool points_into(const struct criterion_test_params *parameters, uintptr_t begin,
                        uintptr_t end)
{
    for (size_t i = 0; i + sizeof(uintptr_t) <= parameters->size * parameters->length; i++) {
        uintptr_t word;
        memcpy(&word, (const char *)parameters->params + i, sizeof word);
        if (word >= begin && word < end)
            return true;
    }
    return false;
}

/* cr_malloc's memory is an arena of Criterion's sandbox, which has one address in every process. */
static void put_arenas(tpi_bytes *out, const struct criterion_test_params *parameters)
{
    FILE *const maps = fopen("/proc/self/maps", "re");
    char *line = NULL;
    out->failed |= !maps;
    for (size_t capacity = 0; maps && getline(&line, &capacity, maps) > 0;) {
        char *dash;
        const uintptr_t begin = strtoumax(line, &dash, 16);
        const uintptr_t end = strtoumax(dash + 1, NULL, 16);
        if (!strstr(line, "/bxf_arena_") || !points_into(parameters, begin, end))
            continue;
        tpi_put_number(out, begin);
        tpi_put_block(out, (const void *)begin, end - begin);
    }
    free(line);
    if (maps)
        fclose(maps);
}

static bool take_arenas(tpi_cursor *in)
{
    while (in->size) {
        void *const address = (void *)(uintptr_t)tpi_take_number(in);
        const tpi_cursor bytes = tpi_take_block(in);
        if (mmap(address, bytes.size, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != address)
            return false;
        memcpy(address, bytes.bytes, bytes.size);
    }
    return true;
}

/* Criterion's header makes these pointers constant to all but Criterion. */
static void set_pointer(const void *variable, const void *value)
{
    void *volatile const writable = (void *)(uintptr_t)variable;
    memcpy(writable, &value, sizeof value);
}

static const char *prepare_side(const tpi_test *test, tp_tier tier)
{
    static header given;
    static struct criterion_suite suite;
    tpi_cursor in = {test->framework_data, test->framework_size, false};
    tpi_take_bytes(&in, &given, sizeof given);
    if (given.entry_number >= tpi_entry_count ||
        strcmp(tpi_entries[given.entry_number]->test->name, test->written.name) != 0)
        return "a new start of the program does not register the same tests";
    given.options.logger = criterion_options.logger;
    given.options.pattern = NULL;
    criterion_options = given.options;
    suite = (struct criterion_suite){test->written.suite,
                                     given.has_suite_data ? &given.suite_data : NULL};
    set_pointer(&criterion_current_suite, &suite);
    set_pointer(&criterion_current_test,
                tpi_make_instance(given.entry_number, tier, tp_tier_name(tier)));
    tpi_open_log();
    cr_redirect_stdin();
    return take_arenas(&in) ? NULL : "the address of cr_malloc's memory is in other use";
}

void tpi_describe_test(tpi_test *test, size_t entry_number,
                       const struct criterion_test_params *parameters, tpi_bytes *data)
{
    const tpi_entry *const entry = tpi_entries[entry_number];
    const struct criterion_test_extra_data *const suite = entry->suite->suite.data;
    header packed;
    memset(&packed, 0, sizeof packed);
    packed.entry_number = entry_number;
    packed.options = criterion_options;
    packed.has_suite_data = suite;
    if (suite)
        packed.suite_data = *suite;
    tpi_put_bytes(data, &packed, sizeof packed);
    if (parameters->length)
        put_arenas(data, parameters);
    *test = (tpi_test){
        .written = *entry->test,
        .parameter_number = entry->test->parameters ? 0 : -1,
        .suite_init = packed.suite_data.init,
        .suite_fini = packed.suite_data.fini,
        .prepare_program = tpi_divert_assertions,
        .prepare_side = prepare_side,
        .framework_data = data->bytes,
        .framework_size = data->size,
    };
}
