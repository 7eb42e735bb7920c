/* Registers each parity test with Criterion, and hooks the plugin into the run. */
#include "registry.h"

#include "arguments.h"
#include "core/registry.h"
#include "engine/tiers.h"
#include "os/process.h"
#include "output.h"
#include "runner.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/internal/test.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

tpi_entry **tpi_entries;
size_t tpi_entry_count;

/* Criterion's ReportHook is lost to --gc-sections and LTO in a library. These stay, and they are in
 * the one object file that every suite links. */
static f_report_hook before_all __attribute__((section("cr_pra"), used, retain)) = tpi_before_all;
static f_report_hook after_suite __attribute__((section("cr_pos"), used, retain)) = tpi_after_suite;
static f_report_hook after_all __attribute__((section("cr_poa"), used, retain)) = tpi_after_all;

/* Whether this process is a new start of the program, for a plain test or for the driver. */
static bool is_new_start(void)
{
    return getenv("BXFI_MAP") || tpi_is_child();
}

/* It comes before the program's own constructors, which may register an output provider. */
__attribute__((constructor(101))) static void start_plugin(void)
{
    if (is_new_start())
        return;
    tpi_take_over_outputs();
    tpi_watch_arguments();
}

/* A constructor has no caller to return a status to, and a test must not vanish. */
static void *need(void *memory)
{
    if (!memory) {
        fputs("tierparity: out of memory\n", stderr);
        abort();
    }
    return memory;
}

/* The plugin takes parity tests out of Criterion's list before it starts any. */
static void refuse_to_run(void)
{
    fputs("tierparity: Criterion has started a parity test itself, so this version of it is not "
          "supported.\n",
          stderr);
    _exit(EXIT_FAILURE);
}

struct criterion_test *tpi_make_instance(size_t entry_number, tp_tier tier, const char *suffix)
{
    tpi_entry *const entry = tpi_entries[entry_number];
    const tp_test_ *const test = entry->test;
    const ParityTest_options *const options = &test->options;
    const size_t size = strlen(test->suite) + strlen(test->name) + strlen(suffix) + sizeof "//";
    tpi_instance *const instance = need(malloc(sizeof *instance + size));
    snprintf(instance->identifier, size, "%s/%s/%s", test->suite, test->name, suffix);
    instance->entry = entry;

    instance->tier = tier;
    instance->data = (struct criterion_test_extra_data){
        .compiler_ = CR_COMPILER_,
        .lang_ = CR_LANG_C,
        .kind_ = CR_TEST_NORMAL,

        .identifier_ = instance->identifier,
        .file_ = test->file,
        .line_ = test->line,
        .init = options->init,
        .fini = options->fini,
        .signal = options->signal,
        .exit_code = options->exit_code,
        .disabled = options->disabled,
        .description = options->description,
        .timeout = options->timeout,
        .data = options->data,
    };
    const char *const name = instance->identifier + strlen(test->suite) + 1;
    instance->test = (struct criterion_test){name, test->suite, refuse_to_run, &instance->data};
    return entry->instances[tier] = &instance->test;
}

void tp_register_test_(const tp_test_ *test, struct criterion_test **slots)
{
    static size_t capacity;
    static bool is_child;
    /* For a program whose main is that of GoogleTest or Catch2. */
    tpi_register_test(test);
    if (tpi_entry_count == capacity) {
        capacity = 2 * capacity + 1;
        tpi_entries = need(reallocarray(tpi_entries, capacity, sizeof(tpi_entry *)));
        is_child = is_new_start();
    }
    tpi_entry *const entry = need(calloc(1, sizeof *entry));
    entry->test = test;
    entry->number = tpi_entry_count;
    tpi_entries[tpi_entry_count++] = entry;
    /* Every new start of the program runs every constructor, and needs only its own test. */
    if (is_child)
        return;
    if (tpi_entry_count == 1)
        tpi_before_arguments();

    tpi_test_tiers tiers;
    if (!tpi_tiers_of_test(test, &tiers, (char[TPI_TEXT_SIZE]){""})) {
        slots[TP_TIER_SCALAR] = tpi_make_instance(tpi_entry_count - 1, TP_TIER_SCALAR, "invalid");
        return;
    }
    TPI_EACH_TIER(tier, tiers.named)
        slots[tier] = tpi_make_instance(tpi_entry_count - 1, tier, tp_tier_name(tier));
}

tpi_instance *tpi_instance_of(const struct criterion_test *test)
{
    return test->test == refuse_to_run ? (tpi_instance *)test->data : NULL;
}
