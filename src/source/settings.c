/* The TIERPARITY_ environment variables. */
#include "source/settings.h"

#include "case/token.h"
#include "tier/list.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    DEFAULT_SEED = 1,
    MOST_SHARDS = 65536,
    MOST_TYPING_ERRORS = 2,
    LONGEST_SOAK = 366 * 86400, /* in seconds */
};

/* Each parser takes a value without surrounding white space, and returns null or what it wants. */
typedef const char *parser(tpi_settings *settings, const char *value,
                           char scratch[TPI_MESSAGE_SIZE]);

static const char *parse_tiers(tpi_settings *settings, const char *value,
                               char scratch[TPI_MESSAGE_SIZE])
{
    return tpi_parse_tiers(value, &settings->tiers, scratch) ? NULL : scratch;
}

static const char *parse_required(tpi_settings *settings, const char *value,
                                  char scratch[TPI_MESSAGE_SIZE])
{
    return tpi_parse_tiers(value, &settings->required, scratch) ? NULL : scratch;
}

/* Reads a decimal or 0x number and the white space round it. Returns the rest, or null. */
static const char *read_number(const char *text, uint64_t *number)
{
    text += strspn(text, " \t");
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *rest;
    errno = 0;
    *number = strtoull(text, &rest, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    return errno ? NULL : rest + strspn(rest, " \t");
}

static const char *parse_seed(tpi_settings *settings, const char *value,
                              char *scratch __attribute__((unused)))
{
    settings->seed_is_random = strcasecmp(value, "random") == 0;
    if (settings->seed_is_random) {
        uint32_t seed;
        if (getentropy(&seed, sizeof seed) != 0)
            return "the system has no random numbers; give a number";
        settings->seed = seed;
        return NULL;
    }
    const char *const rest = read_number(value, &settings->seed);
    return rest && !*rest ? NULL : "give a number from 0 to 2^64 - 1, or random";
}

/* Reads digits, perhaps with a point, whatever the locale. Returns the rest, or null. */
static const char *read_decimal(const char *text, double *number)
{
    double unit = 1;
    const char *rest = text;
    for (*number = 0; isdigit((unsigned char)*rest); rest++)
        *number = 10 * *number + (*rest - '0');
    if (rest == text)
        return NULL;
    if (*rest == '.')
        for (rest++; isdigit((unsigned char)*rest); rest++)
            *number += (*rest - '0') * (unit /= 10);
    return rest;
}

/* 0 if the word is no unit. Each may be cut short, and "ms" is none of them. */
static double seconds_of_unit(const char *word, size_t length)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"seconds", 1},  {"secs", 1},   {"minutes", 60}, {"mins", 60},
                 {"hours", 3600}, {"hrs", 3600}, {"days", 86400}};
    for (size_t i = 0; length && i < sizeof units / sizeof *units; i++)
        if (strncasecmp(word, units[i].name, length) == 0)
            return units[i].seconds;
    return 0;
}

/* Of a time such as "90s" or "1h 30m"; 0 if it is none. */
static double seconds_of(const char *text)
{
    double total = 0;
    while (*text) {
        double number;
        text = read_decimal(text, &number);
        if (!text)
            return 0;
        text += strspn(text, " \t");
        const size_t length = strcspn(text, " \t0123456789");
        const double unit = seconds_of_unit(text, length);
        if (unit == 0)
            return 0;
        total += number * unit;
        text += length + strspn(text + length, " \t");
    }
    return total;
}

static const char *parse_effort(tpi_settings *settings, const char *value,
                                char *scratch __attribute__((unused)))
{
    for (tpi_effort effort = 0; effort < TPI_EFFORT_COUNT; effort++)
        if (strcasecmp(value, tpi_effort_names[effort]) == 0) {
            settings->effort = effort;
            settings->soak_limit = 0;
            return NULL;
        }
    const double seconds = seconds_of(value);
    if (!(seconds > 0 && seconds <= LONGEST_SOAK))
        return "give quick, default or thorough, or a time such as 90s, 10m or 8h";
    settings->effort = TPI_DEFAULT;
    settings->soak_limit = seconds;
    return NULL;
}

static const char *parse_switch(bool *on, const char *value)
{
    static const char *const words[] = {"0", "1", "no", "yes", "false", "true", "off", "on"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcasecmp(value, words[i]) == 0) {
            *on = i % 2;
            return NULL;
        }
    return "give 1 or 0";
}

static const char *parse_strict(tpi_settings *settings, const char *value,
                                char *scratch __attribute__((unused)))
{
    return parse_switch(&settings->strict, value);
}

static const char *parse_bench(tpi_settings *settings, const char *value,
                               char *scratch __attribute__((unused)))
{
    return parse_switch(&settings->bench, value);
}

static const char *parse_shard(tpi_settings *settings, const char *value,
                               char *scratch __attribute__((unused)))
{
    uint64_t shard = 0;
    uint64_t count = 0;
    const char *rest = read_number(value, &shard);
    rest = rest && *rest == '/' ? read_number(rest + 1, &count) : NULL;
    if (!rest || *rest || shard < 1 || shard > count || count > MOST_SHARDS)
        return "give i/n, such as 1/4, with i from 1 to n and n up to 65536";
    settings->shard = (unsigned)shard;
    settings->shard_count = (unsigned)count;
    return NULL;
}

static const char *parse_replay(tpi_settings *settings, const char *value,
                                char *scratch __attribute__((unused)))
{
    settings->replaying = tpi_decode_case(value, &settings->replay);
    return settings->replaying
               ? NULL
               : "give the whole token that a failure printed, with this version of tierparity";
}

static const char *parse_path(char path[TPI_TEXT_SIZE], const char *value)
{
    tpi_set_text(path, TPI_TEXT_SIZE, value);
    return strlen(value) < TPI_TEXT_SIZE ? NULL : "give a shorter path";
}

static const char *parse_only(tpi_settings *settings, const char *value,
                              char *scratch __attribute__((unused)))
{
    TPI_SET_TEXT(settings->only, value);
    return strlen(value) < sizeof settings->only ? NULL
                                                 : "give a shorter list; a * matches anything";
}

static const char *parse_record(tpi_settings *settings, const char *value,
                                char *scratch __attribute__((unused)))
{
    return parse_path(settings->record, value);
}

static const char *parse_against(tpi_settings *settings, const char *value,
                                 char *scratch __attribute__((unused)))
{
    return parse_path(settings->against, value);
}

/* For a variable that a runner reads itself. It is in the table so that a typing error is found. */
static const char *accept_any(tpi_settings *settings __attribute__((unused)),
                              const char *value __attribute__((unused)),
                              char *scratch __attribute__((unused)))
{
    return NULL;
}

static const struct {
    const char *name;
    parser *parse;
} variables[] = {
    {"TIERPARITY_TIERS", parse_tiers},      {"TIERPARITY_OUTPUTS", accept_any},
    {"TIERPARITY_REQUIRE", parse_required}, {"TIERPARITY_SEED", parse_seed},
    {"TIERPARITY_EFFORT", parse_effort},    {"TIERPARITY_REPLAY", parse_replay},
    {"TIERPARITY_STRICT", parse_strict},    {"TIERPARITY_SHARD", parse_shard},
    {"TIERPARITY_BENCH", parse_bench},      {"TIERPARITY_RECORD", parse_record},
    {"TIERPARITY_AGAINST", parse_against},  {"TIERPARITY_ONLY", parse_only},
};
#define VARIABLE_COUNT (sizeof variables / sizeof *variables)

tpi_settings tpi_default_settings(void)
{
    return (tpi_settings){
        .seed = DEFAULT_SEED, .effort = TPI_DEFAULT, .shard = 1, .shard_count = 1};
}

static bool is_blank(char c)
{
    return isspace((unsigned char)c) || c == ',';
}

bool tpi_apply_setting(tpi_settings *settings, const char *name, const char *value,
                       char error[TPI_TEXT_SIZE])
{
    while (is_blank(*value))
        value++;
    size_t length = strlen(value);
    while (length > 0 && is_blank(value[length - 1]))
        length--;
    char *const trimmed = strndup(value, length);
    char scratch[TPI_MESSAGE_SIZE];
    const char *wanted = trimmed ? NULL : tp_status_text(TP_ERROR_MEMORY);
    for (size_t i = 0; trimmed && length > 0 && i < VARIABLE_COUNT; i++)
        if (strcmp(name, variables[i].name) == 0)
            wanted = variables[i].parse(settings, trimmed, scratch);
    if (wanted)
        snprintf(error, TPI_TEXT_SIZE, "%s='%.60s': %s", name, trimmed ? trimmed : "", wanted);
    free(trimmed);
    return !wanted;
}

/* `entry` is NAME=value. A name that is nearly a setting's would otherwise be ignored in silence.
 */
static bool check_spelling(const char *entry, char error[TPI_TEXT_SIZE])
{
    const size_t length = strcspn(entry, "=");
    const char *nearest = NULL;
    size_t least = MOST_TYPING_ERRORS + 1;
    for (size_t i = 0; i < VARIABLE_COUNT; i++) {
        const char *const name = variables[i].name;
        if (strlen(name) == length && memcmp(name, entry, length) == 0)
            return true;
        const size_t edits = tpi_count_edits(entry, length, name, least);
        nearest = edits < least ? name : nearest;
        least = edits < least ? edits : least;
    }
    return !nearest || tpi_fail_with(error, "%.*s is not a setting; did you mean %s?", (int)length,
                                     entry, nearest);
}

bool tpi_read_settings(tpi_settings *settings, char error[TPI_TEXT_SIZE])
{
    *settings = tpi_default_settings();
    for (char *const *entry = environ; entry && *entry; entry++)
        if (!check_spelling(*entry, error))
            return false;
    for (size_t i = 0; i < VARIABLE_COUNT; i++) {
        const char *const value = getenv(variables[i].name);
        if (value && !tpi_apply_setting(settings, variables[i].name, value, error))
            return false;
    }
    return true;
}

void tpi_start_run(tpi_run *run, const tpi_settings *settings)
{
    *run = (tpi_run){
        .release = PACKAGE_VERSION,
        .architecture = TPI_ARCH_HOST,
        .seed = settings->seed,
        .effort = settings->effort,
        .soak_limit = settings->replaying ? 0 : settings->soak_limit,
        .strict = settings->strict,
        .shard = settings->shard,
        .shard_count = settings->shard_count,
        .tiers = settings->tiers,
        .required = settings->required,
        .replay = settings->replaying,
    };
    TPI_SET_TEXT(run->program, program_invocation_name);
}
