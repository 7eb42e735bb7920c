/* The JSON report's promises: old files stay readable, and bad ones are refused. */
#include "report/html.h"
#include "support.h"

#include <jansson.h>

#define HEAD "{\"format\": \"tierparity-report\", \"version\": 1, "
#define VERDICT(members) \
    HEAD "\"verdicts\": [{\"name\": \"add\", \"tier\": \"avx2\", \"outcome\": " members "}]}"
#define FAILURE(members) VERDICT("\"failed_case\", \"failure\": {" members "}")

static tpi_report report;
static char error[TPI_TEXT_SIZE];

static bool reads(const char *text)
{
    tpi_free_report(&report);
    return read_text(text, strlen(text), &report, error);
}

static json_t *load_sample(void)
{
    json_t *const sample = json_load_file(REPORT_TESTS "/version1.json", 0, NULL);
    cr_assert(sample);
    return sample;
}

static bool reads_tree(const json_t *tree)
{
    char *const text = json_dumps(tree, JSON_COMPACT);
    const bool valid = reads(text);
    free(text);
    return valid;
}

/* Words for people may change, and so may the generators that a token depends on. */
static void expect_within(json_t *old, const json_t *now, const char *name)
{
    const char *key;
    size_t index;
    json_t *value;
    if (!strcmp(name, "summary") || !strcmp(name, "message") || !strcmp(name, "case"))
        return;
    json_object_foreach(old, key, value) expect_within(value, json_object_get(now, key), key);
    json_array_foreach(old, index, value)
    {
        /* Causes may come to be ranked otherwise. */
        size_t place = strcmp(name, "causes") ? index : 0;
        while (!strcmp(name, "causes") && place < json_array_size(now) &&
               !json_equal(value, json_array_get(now, place)))
            place++;
        expect_within(value, json_array_get(now, place), name);
    }
    cr_assert(json_is_object(old) || json_is_array(old) || json_equal(old, now), "`%s` changed",
              name);
}

/* The sample is never to be edited. */
Test(json, all_of_version_1_is_read_and_written_again)
{
    json_t *const sample = load_sample();
    cr_assert(reads_tree(sample), "%s", error);
    cr_expect_eq(report.run.seed, UINT64_MAX);
    cr_expect(report.run.shard == 2 && report.run.shard_count == 3);
    cr_expect(report.run.architecture == TPI_ARCH_X86_64 && report.run.effort == TPI_QUICK);
    char *const text = text_of(tpi_write_json, &report);
    json_t *const again = json_loads(text, 0, NULL);
    expect_within(sample, again, "");
    json_decref(again);
    json_decref(sample);
    free(text);
}

Test(json, missing_fields_have_defaults_and_unknown_ones_are_ignored)
{
    cr_assert(reads(VERDICT("\"passed\", \"later\": {\"a\": [1, null]}")), "%s", error);
    const tpi_verdict *const verdict = report.verdicts;
    cr_expect(report.count == 1 && verdict->tier == TP_TIER_AVX2 && verdict->parameter == -1);
    cr_expect_str_eq(tpi_cell_text(verdict).text, "passed");
    cr_expect(report.run.shard == 1 && report.run.shard_count == 1 && report.run.seed == 1);
    cr_expect(report.run.effort == TPI_DEFAULT && tpi_report_passed(&report));

    cr_assert(reads(FAILURE("\"causes\": [\"later\", \"tail\"], \"arrays\": [{}], "
                            "\"case\": \"of other generators\", \"fp_mode\": \"upward\"")));
    const tpi_failure *const failure = tpi_worst_failure(report.verdicts);
    cr_expect(failure->causes == tpi_cause_bit(TPI_CAUSE_TAIL) && failure->arrays[0].alias == -1);
    cr_expect(!failure->has_case && failure->shrunk.fp_mode == TPI_FP_UPWARD);
    cr_expect(!tpi_report_passed(&report));
}

Test(json, several_failures_and_names_come_back_in_their_order)
{
    static tpi_named_result names[] = {
        {.name = "add", .status = TPI_STATUS_FAILED},
        {.name = "sub", .status = TPI_STATUS_PASSED},
        {.name = "mul", .status = TPI_STATUS_FAILED},
        {.name = "div", .status = TPI_STATUS_SKIPPED},
    };
    static tpi_failure failures[] = {
        {.name = "mul", .fault = {.kind = TPI_EXIT, .exit.status = 3}, .in_reference = true},
        {.name = "add", .fault = {.kind = TPI_PAST_END, .stray.bytes = 4, .name = "x"}},
        {.name = "add", .fault = {.kind = TPI_ASSERTION, .line = 7, .text = "x < y"}},
    };
    failures[1].has_case = true;
    failures[1].shrunk.lengths[0] = 17;
    cr_assert(reads(VERDICT("\"failed_case\"")), "%s", error);
    tpi_verdict sent = report.verdicts[0];
    sent.failures = failures;
    sent.failure_count = sizeof failures / sizeof *failures;
    sent.names = names;
    sent.name_count = sizeof names / sizeof *names;
    char *const text =
        text_of(tpi_write_json, &(tpi_report){.verdicts = &sent, .count = 1, .run = report.run});

    cr_assert(reads(text), "%s", error);
    cr_assert_eq(report.verdicts->failure_count, sent.failure_count);
    cr_assert_eq(report.verdicts->name_count, sent.name_count);
    cr_expect_arr_eq(report.verdicts->failures, failures, sizeof failures);
    cr_expect_arr_eq(report.verdicts->names, names, sizeof names);

    /* A script that knows only `failure` finds the worst one there. */
    json_t *const root = json_loads(text, 0, NULL);
    const json_t *const verdict = json_array_get(json_object_get(root, "verdicts"), 0);
    cr_expect(json_equal(json_object_get(verdict, "failure"),
                         json_array_get(json_object_get(verdict, "failures"), 0)));
    json_decref(root);
    free(text);
}

Test(json, a_bad_file_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"TAP version 13\n", "not a tierparity report"},
        {"[1]", "not a tierparity report"},
        {"{\"id\": \"Criterion 2.4.1\", \"version\": 1}", "-O tierparity-json:FILE"},
        {"{\"format\": \"tierparity-report\", \"version\": 2}", "version 2, which needs a newer"},
        {HEAD "\"verdicts\": []}{}", "invalid JSON"},
        {HEAD "\"shard\": 1}", ".verdicts is not an array"},
        {HEAD "\"shard\": 2, \"verdicts\": []}", ".shard is not from 1"},
        {HEAD "\"seed\": \"18446744073709551616\"}", ".seed is not an integer"},
        {HEAD "\"verdicts\": [{\"name\": \"a\", \"tier\": \"sse2\"}]}", "[0].outcome is missing"},
        {VERDICT("\"later\""), ".verdicts[0].outcome is 'later', which this release"},
        {VERDICT("1"), "outcome is not a name"},
        {VERDICT("\"failed_case\", \"outcome\": \"passed\""), "duplicate"},
        {VERDICT("\"passed\", \"cases\": -1"), "cases is out of range"},
        {VERDICT("\"passed\", \"parameter\": 2147483648"), "parameter is out of range"},
        {VERDICT("\"passed\", \"warnings\": [0, 0, 0, 0, 0, 0, 0, 0, 0]"),
         "warnings has more than"},
        {FAILURE("\"rows\": [{}, {\"tested\": \"0xg\"}]"), ".failure.rows[1].tested is not"},
        {FAILURE("\"width\": 4"), "a map that does not fit"},
        {FAILURE("\"fault\": {\"kind\": \"difference\", \"type\": null}"), "without a type"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_assert(!reads(cases[i][0]), "%s", cases[i][0]);
        cr_expect(strstr(error, cases[i][1]), "%s: %s", cases[i][0], error);
        cr_expect(!report.verdicts && !report.count);
    }
}

Test(json, a_report_cut_anywhere_is_called_truncated)
{
    cr_assert(reads(FAILURE("\"fault\": {\"text\": \"\\u00e9\\n\", \"exact\": -1.5e-9}")));
    char *const text = text_of(tpi_write_json, &report);
    for (size_t size = 1; size < strlen(text) - 1; size++) {
        tpi_report cut;
        cr_assert(!read_text(text, size, &cut, error));
        cr_assert(strstr(error, "truncated"), "at %zu bytes: %s", size, error);
    }
    free(text);
}

/* Returns how many of the spoilt reports were accepted. */
static size_t spoil_each(const json_t *root, json_t *node, json_t *wrong_values)
{
    const char *key;
    size_t index;
    json_t *value;
    size_t accepted = 0;
    json_array_foreach(node, index, value) accepted += spoil_each(root, value, wrong_values);
    json_object_foreach(node, key, value)
    {
        accepted += spoil_each(root, json_incref(value), wrong_values);
        for (size_t i = 0; i < json_array_size(wrong_values); i++) {
            json_object_set(node, key, json_array_get(wrong_values, i));
            if (!reads_tree(root))
                continue;
            accepted++;
            free(text_of(tpi_write_html, &report));
        }
        json_object_set_new(node, key, value);
    }
    return accepted;
}

Test(json, whatever_is_accepted_can_be_printed)
{
    json_t *const sample = load_sample();
    json_t *const verdicts = json_incref(json_object_get(sample, "verdicts"));
    json_t *const wrong_values = json_pack("[n i s b]", 0, "0xffffffffffffffff", true);
    size_t accepted = 0;
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        json_t *const verdict = json_array_get(verdicts, i);
        json_object_set_new(sample, "verdicts", json_pack("[O]", verdict));
        accepted += spoil_each(sample, verdict, wrong_values);
    }
    cr_expect_gt(accepted, 100);
    json_decref(wrong_values);
    json_decref(verdicts);
    json_decref(sample);
}

Test(json, a_full_disk_is_an_error)
{
    FILE *const full = fopen("/dev/full", "w");
    cr_assert(full && reads(VERDICT("\"passed\"")));
    cr_expect(!tpi_write_json(full, &report));
    cr_expect(!tpi_write_html(full, &report));
    fclose(full);
}
