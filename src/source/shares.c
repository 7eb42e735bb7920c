/* Gives each name of a body an equal share of the cases, however many combinations it has. */
#include "source/shares.h"

#include <stdlib.h>

typedef struct member {
    uint64_t name_key;
    size_t combination;
} member;

void tpi_add_to_shares(tpi_shares *shares, uint64_t name_key)
{
    tpi_put_bytes(&shares->members, &(member){name_key, shares->members.size / sizeof(member)},
                  sizeof(member));
}

static int compare_members(const void *left, const void *right)
{
    const member *const a = left;
    const member *const b = right;
    return a->name_key != b->name_key
               ? (a->name_key > b->name_key) - (a->name_key < b->name_key)
               : (a->combination > b->combination) - (a->combination < b->combination);
}

bool tpi_divide_shares(tpi_shares *shares)
{
    member *const members = (member *)shares->members.bytes;
    const size_t count = shares->members.size / sizeof *members;
    if (count)
        qsort(members, count, sizeof *members, compare_members);
    for (size_t i = 0; i <= count; i++)
        if (i == 0 || i == count || members[i].name_key != members[i - 1].name_key)
            tpi_put_bytes(&shares->starts, &i, sizeof i);
    return !shares->members.failed && !shares->starts.failed;
}

size_t tpi_pick_combination(const tpi_shares *shares, uint64_t turn, uint64_t word)
{
    const size_t *const starts = (const size_t *)shares->starts.bytes;
    const size_t names = shares->starts.size / sizeof *starts - 1;
    const size_t name = turn % names;
    /* With one name, successive turns go through all its combinations. */
    const uint64_t within = (names == 1 ? turn : word) % (starts[name + 1] - starts[name]);
    return ((const member *)shares->members.bytes)[starts[name] + within].combination;
}

void tpi_free_shares(tpi_shares *shares)
{
    free(shares->members.bytes);
    free(shares->starts.bytes);
    *shares = (tpi_shares){0};
}
