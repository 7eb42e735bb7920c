/* Looks up a test's route for a tier, and lists the routes of the CPUID mask. */
#include "side/route.h"

#include "side/mask/mask.h"
#include "tier/list.h"

#include <stdio.h>

static tp_route masked_routes[TP_TIER_COUNT + 1];

/* On AArch64 it lists that architecture's tiers as well, so that the test fails and says why. */
const tp_route *tp_cpuid_routes_(void)
{
    tpi_tier_set tiers = tpi_architecture_tiers(TPI_ARCH_X86_64);
    tiers |= tpi_architecture_tiers(TPI_ARCH_HOST);
    size_t count = 0;
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if (tier != TP_TIER_SCALAR && (tiers & tpi_tier_bit(tier)))
            masked_routes[count++].tier = tp_tier_name(tier);
    return masked_routes;
}

bool tpi_masks_cpuid(const tp_test_ *test)
{
    return test->options.via == masked_routes;
}

const tp_route *tpi_route_for(const tp_test_ *test, tp_tier tier)
{
    const tp_route *route = test->options.via;
    char error[TPI_MESSAGE_SIZE];
    for (tpi_tier_set named; route->tier; route++)
        if (tpi_parse_tiers(route->tier, &named, error) && named == tpi_tier_bit(tier))
            break;
    return route;
}

bool tpi_routes_move_libc(const tp_test_ *test)
{
    bool moves = tpi_masks_cpuid(test);
    for (const tp_route *route = test->options.via; route->tier; route++)
        moves = moves || (route->env && strstr(route->env, "GLIBC_TUNABLES"));
    return moves;
}

bool tpi_route_environment(const tp_test_ *test, tp_tier tier, tpi_environment *environment,
                           char error[TPI_TEXT_SIZE])
{
    if (tpi_masks_cpuid(test)) {
        const char *const problem = tpi_mask_prepare(tier, environment);
        if (problem)
            tpi_set_text(error, TPI_TEXT_SIZE, problem);
        return !problem;
    }
    const char *const text = tpi_route_for(test, tier)->env;
    const char *const rest = text ? tpi_environment_assign(environment, text) : NULL;
    if (rest)
        snprintf(error, TPI_TEXT_SIZE,
                 "the .env of the route %s must be NAME=value words, with quotes closed, but has: "
                 "%.200s",
                 tp_tier_name(tier), rest);
    return !rest;
}
