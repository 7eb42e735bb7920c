/* Tests how a route's .env is read. */
#include "os/environment.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *value_of(const tpi_environment *environment, const char *name)
{
    for (size_t i = 0; i < environment->count; i++)
        if (strstr(environment->entries[i], name) == environment->entries[i])
            return strchr(environment->entries[i], '=') + 1;
    return "(unset)";
}

Test(environment, reads_words_as_people_type_them)
{
    tpi_environment environment = {0};
    tpi_environment_set(&environment, "A", "inherited");
    cr_assert_null(tpi_environment_assign(
        &environment, "  A=1\tB='sse2 \"ssse3\"'\r\nC= D=~0x20:$HOME=* \"E=x y\" "));
    cr_expect_str_eq(value_of(&environment, "A"), "1");
    cr_expect_str_eq(value_of(&environment, "B"), "sse2 \"ssse3\"");
    cr_expect_str_eq(value_of(&environment, "C"), "");
    cr_expect_str_eq(value_of(&environment, "D"), "~0x20:$HOME=*");
    cr_expect_str_eq(value_of(&environment, "E"), "x y");
    cr_expect_eq(environment.count, 5);
    tpi_environment_free(&environment);
}

Test(environment, points_at_what_is_no_assignment)
{
    static const char *const texts[][2] = {
        {"A=1 Haswell", "Haswell"}, {"=1", "=1"}, {"A = 1", "A = 1"}, {"A=1 B='x", "B='x"}};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        tpi_environment environment = {0};
        cr_expect_str_eq(tpi_environment_assign(&environment, texts[i][0]), texts[i][1]);
        tpi_environment_free(&environment);
    }
}

Test(environment, appends_to_a_list)
{
    tpi_environment environment = {0};
    tpi_environment_append(&environment, "LIST", "a");
    tpi_environment_append(&environment, "LIST", "b");
    cr_expect_str_eq(value_of(&environment, "LIST"), "a:b");
    tpi_environment_free(&environment);
}
