/* Fuzz targets for what people type: settings, lists of tiers and replay tokens. */
#include "case/token.h"
#include "targets.h"
#include "tier/list.h"

static char *text_of(const uint8_t *bytes, size_t size)
{
    char *const text = strndup(size ? (const char *)bytes : "", size);
    REQUIRE(text);
    return text;
}

static bool apply_setting(const char *name, const char *value)
{
    char error[TPI_TEXT_SIZE] = "";
    tpi_settings settings = tpi_default_settings();
    if (!tpi_apply_setting(&settings, name, value, error)) {
        REQUIRE(strncmp(error, name, strlen(name)) == 0);
        return false;
    }
    REQUIRE(!error[0] && settings.effort < TPI_EFFORT_COUNT);
    REQUIRE(settings.shard >= 1 && settings.shard <= settings.shard_count);
    REQUIRE(!((settings.tiers | settings.required) & ~TPI_ALL_TIERS));
    REQUIRE(tpi_case_is_valid(&settings.replay));
    REQUIRE(strstr(value, settings.record) && strstr(value, settings.against));
    return true;
}

/* NAME=value, without the prefix. */
bool fuzz_settings(const uint8_t *bytes, size_t size)
{
    char *const text = text_of(bytes, size);
    const size_t length = strcspn(text, "=");
    char name[TPI_NAME_SIZE];
    snprintf(name, sizeof name, "TIERPARITY_%.*s", (int)length, text);
    const bool accepted = apply_setting(name, text + length + (text[length] == '='));
    free(text);
    return accepted;
}

bool fuzz_tiers(const uint8_t *bytes, size_t size)
{
    char *const text = text_of(bytes, size);
    char message[TPI_MESSAGE_SIZE] = "";
    tpi_tier_set tiers;
    const bool accepted = tpi_parse_tiers(text, &tiers, message);
    free(text);
    if (!accepted) {
        REQUIRE(strstr(message, tp_tier_name(TP_TIER_COUNT - 1)));
        return false;
    }
    char names[TPI_MESSAGE_SIZE];
    tpi_tier_set again;
    tpi_name_tiers(tiers, names);
    REQUIRE(tpi_parse_tiers(names, &again, message) && again == tiers);
    return true;
}

static void replay(const tpi_case *self)
{
    char token[TPI_TOKEN_SIZE];
    char error[TPI_TEXT_SIZE];
    tpi_settings settings = tpi_default_settings();
    tpi_encode_case(self, token);
    REQUIRE(tpi_apply_setting(&settings, "TIERPARITY_REPLAY", token, error) && settings.replaying);
    REQUIRE(memcmp(self, &settings.replay, tpi_case_size(self)) == 0);

    static tpi_job_result result;
    memset(&result, 0, sizeof result);
    const tpi_job job = fuzz_job(&settings);
    tpi_run_job(&job, &result);
    REQUIRE(!result.error[0]);
    check_fuzz_verdict(&result.verdicts[TP_TIER_SCALAR]);
}

/* Few texts have the right checksum, so the bytes are also read as the fields of a case, followed
 * by those that a record leaves out. */
static bool read_fields(tpi_cursor in, tpi_case *self)
{
    tpi_take_case(&in, self);
    self->slack = (uint16_t)tpi_take_number(&in);
    self->gentle = (uint8_t)tpi_take_number(&in);
    self->vector_bytes = (uint16_t)tpi_take_number(&in);
    return !in.failed && tpi_case_is_valid(self);
}

bool fuzz_token(const uint8_t *bytes, size_t size)
{
    char *const text = text_of(bytes, size);
    tpi_case self;
    const bool accepted =
        tpi_decode_case(text, &self) || read_fields((tpi_cursor){bytes, size, false}, &self);
    free(text);
    if (accepted)
        replay(&self);
    return accepted;
}
