/* Tests whose names and messages mean something in JSON, XML, TAP or HTML. */
#include <signal.h>
#include <tierparity/criterion.h>
#include <unistd.h>

#define MARKS "\"quoted\" back\\slash <b> &amp; ]]> # TODO 100%s \xc3\xa9"
#define AWKWARD MARKS "\nok 99\n\n...\n\ttab \033 \x7f \xc2\x85 \xff end"

Test(awkward, asserts, .description = "# TODO \\# SKIP\nok 98")
{
    cr_assert(false, "%s", AWKWARD);
}

Test(awkward, skips)
{
    cr_skip_test("%s", AWKWARD);
}

ParityTest(awkward, skips_a_tier, .tiers = "scalar")
{
    cr_skip_test("%s", AWKWARD);
}

ParityTest(awkward, na\u00efve, .tiers = "scalar")
{
    TP_VALUE(int, x);
    cr_assert(x < 0 && tp_current_tier() == TP_TIER_SCALAR, "%s", AWKWARD);
}

ParityTest(awkward, differs, .tiers = "sse2,neon")
{
    TP_VALUE(uint8_t, a);
    TP_RESULT(a < (tp_current_tier() ? 7 : *"\t"));
}

ParityTest(awkward, dies, .tiers = "scalar")
{
    TP_LENGTH(n);
    TP_RESULT(n > 2 ? raise(SIGKILL) : (int)tp_current_tier());
}

ParityTest(awkward, loses_its_worker, .tiers = "scalar")
{
    kill(getppid(), SIGKILL);
}

ParityTest(calm, passes, .tiers = "scalar")
{
    cr_assert(tp_current_tier() == TP_TIER_SCALAR);
}

#line 1 "a \"b\" <c>: d.c"
Test(awkward, is_in_an_odd_file)
{
    cr_assert(false, "%s", "");
}
