/* Every member in the JSON tables comes back, and is on the page. members.sh checks the tables. */
#include "result/fields.h"
#include "base/random.h"
#include "report/html.h"
#include "support.h"

#include <math.h>

enum {
    OWNED_COUNT = 2 /* elements in each list that a verdict owns */
};

/* All that a report of one verdict holds, in one piece, so that an offset can name any member. */
typedef struct whole {
    tpi_verdict verdict;
    tpi_failure failures[OWNED_COUNT];
    tpi_named_result names[OWNED_COUNT];
    tpi_place_text never_ran[OWNED_COUNT];
    tpi_code_range ranges[OWNED_COUNT];
    tpi_run run;
} whole;

/* `field` is null for the member that counts a list, which is then to hold `count`. */
typedef struct leaf {
    const tpi_json_field *field;
    size_t offset;
    size_t size;
    uint64_t count;
} leaf;

static leaf leaves[8192];
static size_t leaf_count;

static void add_leaf(leaf added)
{
    cr_assert(leaf_count < sizeof leaves / sizeof *leaves);
    leaves[leaf_count++] = added;
}

static size_t offset_of_owned(const tpi_json_field *field)
{
    if (field->offset == offsetof(tpi_verdict, failures))
        return offsetof(whole, failures);
    if (strcmp(field->key, "never_ran") == 0)
        return offsetof(whole, never_ran);
    if (strcmp(field->key, "ranges") == 0)
        return offsetof(whole, ranges);
    cr_assert_eq(field->offset, offsetof(tpi_verdict, names), "`whole` lacks `%s`", field->key);
    return offsetof(whole, names);
}

static void add_leaves(const tpi_json_field *fields, size_t owner)
{
    for (const tpi_json_field *field = fields; field->key; field++) {
        /* The members of a fault's union have a test of their own. */
        if (field->fault_kinds)
            continue;
        const size_t first = field->is_allocated ? offset_of_owned(field) : owner + field->offset;
        const size_t count = field->is_allocated ? OWNED_COUNT : field->capacity;
        if (field->count_size)
            add_leaf((leaf){NULL, owner + field->count_offset, field->count_size, count});
        for (size_t i = 0; i == 0 || i < count; i++) {
            const size_t offset = first + i * field->size;
            if (field->kind == TPI_FIELD_OBJECT)
                add_leaves(field->members, offset);
            else
                add_leaf((leaf){field, offset, field->size, 0});
        }
    }
}

static void find_leaves(void)
{
    add_leaves(tpi_verdict_fields, offsetof(whole, verdict));
    add_leaves(tpi_run_fields, offsetof(whole, run));
}

TestSuite(fields, .init = find_leaves);

Test(fields, every_enumerator_has_a_name_of_its_own)
{
    for (const leaf *each = leaves; each < leaves + leaf_count; each++) {
        const tpi_names *const names = each->field ? each->field->names : NULL;
        for (size_t i = 0; names && i < names->count; i++) {
            cr_assert(tpi_name_of(names, i), "src/result/fields.c lacks a name for `%s` %zu",
                      each->field->key, i);
            for (size_t j = 0; j < i; j++)
                cr_assert_str_neq(tpi_name_of(names, i), tpi_name_of(names, j));
        }
    }
}

static uint64_t pick_bits(const tpi_json_field *field, uint64_t random)
{
    static const uint64_t edges[] = {UINT64_MAX, INT64_MAX, UINT64_C(1) << 63,
                                     (UINT64_C(1) << 53) + 1, (UINT64_C(1) << 53) - 1};
    static const double reals[] = {INFINITY, -INFINITY, NAN, -0.0, 5e-324, 0.1};
    double real;
    memcpy(&real, &random, sizeof real);
    switch (field->kind) {
    case TPI_FIELD_BOOL:
        return random & 1;
    case TPI_FIELD_NAME:
        return random % (field->names->count + field->nullable);
    case TPI_FIELD_SET:
        return random & ((UINT64_C(1) << field->names->count) - 1);
    case TPI_FIELD_REAL:
        if (isnan(real) || random % 4 == 0)
            memcpy(&random, &reals[random / 4 % 6], sizeof random);
        return random;
    default:
        /* A count of draws is at least that of those shown. */
        return random % 4 ? random | TPI_SHOWN_DRAWS : edges[random / 4 % 5];
    }
}

static void fill_leaf(whole *self, const leaf *each, uint64_t random)
{
    char *const place = (char *)self + each->offset;
    memset(place, 0, each->size);
    if (each->field && each->field->kind == TPI_FIELD_TEXT) {
        const size_t length = random % 3 ? random / 3 % each->size : each->size - 1;
        /* A list has no second key for bytes that are not UTF-8. */
        const unsigned greatest = random >> 63 || each->field->capacity ? 0x7f : 0xff;
        for (size_t i = 0; i < length; i++)
            place[i] = (char)(1 + tpi_random(random, i) % greatest);
    } else if (each->field && each->field->kind == TPI_FIELD_CASE) {
        tpi_failure *const failure = (tpi_failure *)(place - each->field->offset);
        failure->has_case = true;
        failure->shrunk.seed = random;
    } else {
        const uint64_t bits = each->field ? pick_bits(each->field, random) : each->count;
        memcpy(place, &bits, each->size);
    }
}

/* The verdict fails, but not by a case: random members make no case fit for words. */
static tpi_report report_of(whole *self)
{
    if (self->verdict.outcome <= TPI_FAILED_CASE)
        self->verdict.outcome = TPI_NO_VERDICT;
    self->verdict.failures = self->failures;
    self->verdict.names = self->names;
    self->verdict.coverage.never_ran = self->never_ran;
    self->verdict.coverage.ranges = self->ranges;
    self->run.shard = 2;
    self->run.shard_count |= 2;
    return (tpi_report){.verdicts = &self->verdict, .count = 1, .run = self->run};
}

static void fill(whole *self, uint64_t seed)
{
    memset(self, 0, sizeof *self);
    for (size_t i = 0; i < leaf_count; i++)
        fill_leaf(self, &leaves[i], tpi_random(seed, i));
}

Test(fields, random_members_come_back_exactly)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        static whole sent;
        fill(&sent, seed);
        const tpi_report report = report_of(&sent);
        char *const text = text_of(tpi_write_json, &report);
        tpi_report back;
        char error[TPI_TEXT_SIZE];
        cr_assert(read_text(text, strlen(text), &back, error), "%s", error);
        cr_assert_eq(back.count, 1);
        whole received = {.verdict = back.verdicts[0], .run = back.run};
        cr_assert(received.verdict.failure_count == OWNED_COUNT &&
                  received.verdict.name_count == OWNED_COUNT);
        memcpy(received.failures, received.verdict.failures, sizeof received.failures);
        memcpy(received.names, received.verdict.names, sizeof received.names);
        memcpy(received.never_ran, received.verdict.coverage.never_ran, sizeof received.never_ran);
        memcpy(received.ranges, received.verdict.coverage.ranges, sizeof received.ranges);
        for (const leaf *each = leaves; each < leaves + leaf_count; each++)
            cr_assert(memcmp((const char *)&sent + each->offset,
                             (const char *)&received + each->offset, each->size) == 0,
                      "`%s` differs", each->field ? each->field->key : "a count");
        tpi_free_report(&back);
        free(text);
    }
}

static const tpi_json_field *members_of(const tpi_json_field *fields, const char *key)
{
    while (strcmp(fields->key, key) != 0)
        fields++;
    return fields->members;
}

Test(fields, the_details_of_each_kind_of_fault_come_back)
{
    static whole sent;
    sent.verdict.failure_count = 1;
    tpi_fault *const fault = &sent.failures[0].fault;
    for (tpi_fault_kind kind = 0; kind < TPI_FAULT_KIND_COUNT; kind++) {
        *fault = (tpi_fault){.kind = kind};
        for (const tpi_json_field *field =
                 members_of(members_of(tpi_verdict_fields, "failures"), "fault");
             field->key; field++)
            if (field->fault_kinds && tpi_has_field(field, fault)) {
                const uint64_t bits = pick_bits(field, tpi_random(kind, field->offset) | 1);
                memcpy((char *)fault + field->offset, &bits, field->size);
            }
        const tpi_report report = report_of(&sent);
        char *const text = text_of(tpi_write_json, &report);
        tpi_report back;
        char error[TPI_TEXT_SIZE];
        cr_assert(read_text(text, strlen(text), &back, error), "%s", error);
        cr_assert_arr_eq(&tpi_worst_failure(back.verdicts)->fault, fault, sizeof *fault, "kind %d",
                         kind);
        tpi_free_report(&back);
        free(text);
    }
}

Test(fields, every_member_of_a_verdict_shows_on_the_page)
{
    static whole plain;
    static whole changed;
    fill(&plain, 1);
    /* The page lists the names of a tier that has code of its own. */
    plain.verdict.same_as = (tp_tier)TPI_NO_TIER;
    plain.names[0].status = TPI_STATUS_PASSED;
    tpi_report report = report_of(&plain);
    char *const page = text_of(tpi_write_html, &report);
    for (const leaf *each = leaves; each < leaves + leaf_count; each++) {
        if (!each->field)
            continue;
        /* tests/side/coverage.sh looks for holes on the page, which has no use for ranges. */
        bool is_first = each->offset < offsetof(whole, never_ran);
        for (const leaf *earlier = leaves; earlier < each; earlier++)
            is_first = is_first && earlier->field != each->field;
        bool shows = !is_first;
        for (uint64_t attempt = 0; attempt < 32 && !shows; attempt++) {
            changed = plain;
            fill_leaf(&changed, each, tpi_random(2, attempt));
            report = report_of(&changed);
            char *const other = text_of(tpi_write_html, &report);
            shows = strcmp(page, other) != 0;
            free(other);
        }
        cr_assert(shows, "the page does not show `%s`", each->field->key);
    }
    free(page);
}
