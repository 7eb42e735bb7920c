/* `tierparity matrix`: runs suites natively, then each tier on the oldest CPU that qemu has for it.
 */
#include "cli/combine.h"
#include "cli/command.h"
#include "cli/model.h"
#include "cli/pass.h"
#include "os/interrupt.h"
#include "report/verdict.h"
#include "tier/list.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>

typedef struct matrix {
    tpi_settings settings;
    char **arguments; /* for each suite, after a first that is ignored */
    tpi_report whole;
    bool has_tested_suite;  /* in any run of the present one */
    const char *idle_suite; /* the first whose parity tests ran on no CPU; or null */
} matrix;

static bool is_same_fault(const tpi_fault *a, const tpi_fault *b)
{
    return a->kind == b->kind && (a->kind != TPI_CRASH || a->crash.signal == b->crash.signal) &&
           (!tpi_is_overrun(a->kind) || a->stray.bytes == b->stray.bytes);
}

/* Whether the native run has already shown this failure, perhaps on a tier with the same code. */
static bool is_repeat(const tpi_verdict *failed, const tpi_verdict *here, const tpi_report *native)
{
    if (here->outcome == TPI_PASSED && here->same_as != (tp_tier)TPI_NO_TIER) {
        tpi_verdict lower = *here;
        lower.tier = here->same_as;
        here = tpi_find_verdict(native, &lower);
    }
    return here && here->outcome == failed->outcome &&
           is_same_fault(&tpi_worst_failure(here)->fault, &tpi_worst_failure(failed)->fault);
}

/* Withdraws each failure that is no news, or may be qemu's own, so the native verdict stands. */
static void excuse_failures(tpi_pass *pass, const tpi_report *native)
{
    tpi_report *const report = &pass->report;
    for (tpi_verdict *each = report->verdicts; each < report->verdicts + report->count; each++) {
        const tpi_verdict *const here = tpi_failed(each) ? tpi_find_verdict(native, each) : NULL;
        if (!here)
            continue;
        if (!is_repeat(each, here, native)) {
            const char *const doubt = tpi_doubt_about_qemu(each, pass->suite->architecture);
            if (here->outcome != TPI_PASSED || !doubt)
                continue;
            fputs("Note: ", stderr);
            tpi_write_title(stderr, each);
            fprintf(stderr, ": the native pass stands, but %s\n", doubt);
            if (each->text[0])
                fprintf(stderr, "%s\n", each->text);
        }
        each->outcome = TPI_UNDECIDED;
        report->run.failed_tests -= report->run.failed_tests > 0;
    }
}

/* A model that is too old for the suite is skipped, and leaves the pass with a refusal. */
static bool run(matrix *self, tpi_pass *pass, tp_tier tier, const tpi_report *native)
{
    const tpi_suite *const suite = pass->suite;
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(pass->tiers & ~tpi_tier_bit(TP_TIER_SCALAR), names);
    if (!pass->model)
        fprintf(stderr, "== %s: on this CPU\n", suite->path);
    else
        fprintf(stderr, "== %s: %s on qemu's %s\n", suite->path,
                *names ? names : tp_tier_name(pass->tiers ? TP_TIER_SCALAR : tier), pass->model);
    if (pass->model && !tpi_model_can_run(tier, suite->compiled_for))
        tpi_fail_with(pass->refusal, "its tests are compiled for %s",
                      tp_tier_name(suite->compiled_for));
    if (pass->refusal[0] || !tpi_run_pass(pass, &self->settings, self->arguments)) {
        if (pass->refusal[0])
            fprintf(stderr, "Skipped, since this CPU is below the program's baseline: %s\n",
                    pass->refusal);
        return pass->refusal[0];
    }
    excuse_failures(pass, native);
    if (!tpi_report_passed(&pass->report))
        tpi_show_output(pass);
    self->has_tested_suite |= tpi_has_tested(&pass->report);
    return tpi_combine(&self->whole, &pass->report, false);
}

/* The tiers of the suite's own architecture that the user has not left out. */
static tpi_tier_set selected_tiers(const matrix *self, const tpi_suite *suite)
{
    const tpi_tier_set selected = self->settings.tiers ? self->settings.tiers : TPI_ALL_TIERS;
    return selected & tpi_architecture_tiers(suite->architecture);
}

/* The first run is of the whole suite, and so tells which tiers it has. For another architecture,
 * it is on the oldest model that can start the suite. Sets `next` to the first tier above that. */
static bool run_first(matrix *self, tpi_pass *first, tp_tier *next)
{
    const tpi_suite *const suite = first->suite;
    const tpi_report none = {0};
    *next = suite->baseline;
    if (suite->architecture == TPI_ARCH_HOST)
        return run(self, first, suite->baseline, &none);
    TPI_EACH_TIER(tier, tpi_architecture_tiers(suite->architecture)) {
        if (tier < suite->baseline || !tpi_oldest_model(tier))
            continue;
        tpi_end_pass(first);
        *first = (tpi_pass){.suite = suite, .model = tpi_oldest_model(tier)};
        *next = tier + 1;
        const bool going = run(self, first, tier, &none);
        if (!first->refusal[0])
            return going;
    }
    tpi_complain("qemu has no CPU that can start %s", suite->path);
    return false;
}

static bool run_further_models(matrix *self, const tpi_suite *suite, tp_tier tier,
                               const tpi_report *native)
{
    bool going = true;
    for (const char *const *model = tpi_further_models(tier);
         going && *model && !tpi_is_interrupted(); model++) {
        tpi_pass pass = {.suite = suite, .model = *model, .tiers = tpi_tier_bit(tier)};
        going = run(self, &pass, tier, native);
        tpi_end_pass(&pass);
    }
    return going;
}

static bool run_suite(matrix *self, const tpi_suite *suite)
{
    const bool is_native = suite->architecture == TPI_ARCH_HOST;
    tpi_pass first = {.suite = suite};
    const tpi_report none = {0};
    tp_tier tier;
    self->has_tested_suite = false;
    bool going = run_first(self, &first, &tier);
    self->whole.run.selection += first.report.run.selection;

    const tpi_tier_set wanted = tpi_matrix_columns(&first.report) & selected_tiers(self, suite);
    /* Those of a model that is skipped run on the next. */
    tpi_tier_set waiting = tier == suite->baseline ? tpi_tier_bit(TP_TIER_SCALAR) : 0;
    for (; going && !tpi_is_interrupted() && tier < TP_TIER_COUNT; tier++) {
        const bool is_own = tpi_architecture_tiers(suite->architecture) & tpi_tier_bit(tier);
        tpi_pass pass = {.suite = suite,
                         .model = is_own ? tpi_oldest_model(tier) : NULL,
                         .tiers = wanted & (tpi_tier_bit(tier) | waiting)};
        if (pass.tiers && pass.model)
            going = run(self, &pass, tier, is_native ? &first.report : &none);
        else if ((wanted & tpi_tier_bit(tier)) && !tp_cpu_has(tier))
            fprintf(stderr,
                    "== %s: neither this CPU nor qemu has %s; Bochs or Intel SDE can run it\n",
                    suite->path, tp_tier_name(tier));
        waiting = pass.refusal[0] ? pass.tiers : 0;
        tpi_end_pass(&pass);
    }
    TPI_EACH_TIER(each, wanted)
        going = going && run_further_models(self, suite, each, is_native ? &first.report : &none);
    if (first.report.count && !self->has_tested_suite && !self->idle_suite)
        self->idle_suite = suite->path;
    tpi_end_pass(&first);
    return going;
}

/* Each run would replace the file, or write it though a later run fails. */
static bool writes_no_file(const matrix *self)
{
    /* Criterion's options that name a file, and their abbreviations. */
    static const char writes[] = "@(-*([fqSw])O*|--o*|--@(x|ta|js)*=*)";
    if (self->settings.record[0]) {
        tpi_complain(
            "TIERPARITY_RECORD holds one run; run the suite alone, or with tierparity run");
        return false;
    }
    for (char *const *argument = self->arguments + 1; *argument; argument++)
        if (fnmatch(writes, *argument, FNM_EXTMATCH) == 0) {
            tpi_complain("%s would hold only the last run; use --json or --html before the --",
                         *argument);
            return false;
        }
    return true;
}

static int run_suites(matrix *self, char *const paths[], size_t count, tpi_outputs outputs)
{
    tpi_suite suites[count];
    for (size_t i = 0; i < count; i++)
        if (!tpi_open_suite(paths[i], &suites[i]) || !tpi_qemu_is_ready(&suites[i]))
            return TPI_EXIT_ERROR;
    /* Only native runs soak, and they share the time. */
    size_t native_count = 0;
    for (size_t i = 0; i < count; i++)
        native_count += suites[i].architecture == TPI_ARCH_HOST;
    self->settings.soak_limit /= native_count ? (double)native_count : 1;
    if (self->settings.soak_limit > 0)
        tpi_catch_interrupts();
    for (size_t i = 0; i < count && !tpi_is_interrupted(); i++)
        if (selected_tiers(self, &suites[i]) && !run_suite(self, &suites[i]))
            return TPI_EXIT_ERROR;

    tpi_run *const whole = &self->whole.run;
    if (tpi_is_interrupted() && !whole->error[0])
        TPI_SET_TEXT(whole->error, "the matrix was interrupted before all its runs were over");
    tpi_check_coverage(&self->whole);
    if (self->idle_suite && !whole->error[0]) {
        whole->ran_nothing = true;
        tpi_fail_with(whole->error, "no ParityTest of %.500s ran", self->idle_suite);
    }
    return tpi_conclude(&self->whole, outputs);
}

int tpi_command_matrix(int argc, char *argv[])
{
    static const struct option options[] = {
        {"json", required_argument, NULL, 'j'},
        {"sysroot", required_argument, NULL, 's'},
        {"html", required_argument, NULL, 'w'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    int own_count = 1;
    while (own_count < argc && strcmp(argv[own_count], "--") != 0)
        own_count++;
    tpi_outputs outputs = {0};
    for (int option; (option = getopt_long(own_count, argv, ":h", options, NULL)) != -1;) {
        if (option == 'j' || option == 'w')
            *(option == 'j' ? &outputs.json : &outputs.html) = optarg;
        else if (option != 's')
            return tpi_answer_option(option, argv);
        else if (!tpi_set_sysroot(optarg))
            return TPI_EXIT_ERROR;
    }
    if (optind == own_count)
        return tpi_complain("matrix needs a suite to run");

    matrix self = {.arguments = argv + (own_count < argc ? own_count : argc - 1)};
    char error[TPI_TEXT_SIZE];
    if (!tpi_read_settings(&self.settings, error))
        return tpi_complain("%s", error);
    if (!writes_no_file(&self) || !tpi_can_write(outputs))
        return TPI_EXIT_ERROR;
    tpi_start_run(&self.whole.run, &self.settings);
    TPI_SET_TEXT(self.whole.run.program, argv[optind]);
    const int status = run_suites(&self, argv + optind, (size_t)(own_count - optind), outputs);
    tpi_free_report(&self.whole);
    return status;
}
