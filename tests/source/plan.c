/* The plan as a whole: it is the same whatever compiled it, and it goes as far as a .max. */
#include "pretend.h"

#include "case/token.h"

#include <criterion/criterion.h>
#include <xxhash.h>

static void add_to_digest(const tpi_case *self, const uint64_t lengths[MOST_AXES], void *digest)
{
    (void)lengths;
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(self, token);
    *(uint64_t *)digest = XXH64(token, strlen(token), *(uint64_t *)digest);
}

/* CI runs this with gcc, with clang and on AArch64. The digest changes with any stage. If it
 * differs between builds, look for two rolls of the dice in one expression. */
Test(plan, is_the_same_in_every_build)
{
    const pretended_body bodies[] = {
        {.axes = 1}, {.axes = 4, .max = 300, .has_planes = true, .has_output = true}};
    uint64_t digest = 0;
    for (size_t i = 0; i < TPI_COUNT_OF(bodies); i++)
        follow_plan(&bodies[i], TPI_QUICK, 1, add_to_digest, &digest);
    cr_assert_eq(digest, UINT64_C(0xbe8518107a20eacc), "the digest is %#lx", digest);
}

static void note_longest(const tpi_case *self, const uint64_t lengths[MOST_AXES], void *longest)
{
    (void)self;
    *(uint64_t *)longest = tpi_max(*(uint64_t *)longest, lengths[0]);
}

Test(plan, tries_a_max_or_says_how_far_it_got)
{
    const uint64_t gibi = UINT64_C(1) << 30;
    const struct {
        pretended_body body;
        tpi_effort effort;
        uint64_t least; /* of the longest length */
        uint64_t most;
    } rows[] = {
        {{.axes = 1}, TPI_DEFAULT, 1 << 24, 1 << 25},
        {{.axes = 1, .max = 5000}, TPI_QUICK, 5000, 5000},
        {{.axes = 1, .max = 2 * gibi - 1}, TPI_QUICK, 1 << 16, 1 << 17},
        {{.axes = 1, .max = 2 * gibi - 1}, TPI_DEFAULT, 2 * gibi - 1, 2 * gibi - 1},
        {{.axes = 2, .max = 4 * gibi - 1}, TPI_DEFAULT, 4 * gibi - 1, 4 * gibi - 1},
        {{.axes = 1, .max = 1024 * gibi}, TPI_DEFAULT, 4 * gibi + 1, 5 * gibi},
        {{.axes = 1, .max = 8 * gibi}, TPI_THOROUGH, 8 * gibi, 8 * gibi},
        {{.axes = 1, .max = 4 * gibi, .has_output = true}, TPI_DEFAULT, 1 << 24, 1 << 28},
        {{.axes = 1, .max = 4 * gibi, .has_output = true, .writes_little = true},
         TPI_DEFAULT,
         4 * gibi,
         4 * gibi},
    };
    for (size_t i = 0; i < TPI_COUNT_OF(rows); i++) {
        uint64_t longest = 0;
        const uint64_t said = follow_plan(&rows[i].body, rows[i].effort, 1, note_longest, &longest);
        cr_expect(longest >= rows[i].least && longest <= rows[i].most, "row %zu: %lu", i, longest);
        cr_expect_eq(said, longest < rows[i].body.max ? longest : 0, "row %zu: %lu", i, said);
    }
}
