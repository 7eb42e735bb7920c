/* Tests that wait in the middle of their cases, until the file that GATE names is there. */
#include "plugin/subjects.h"

#include <stdio.h>
#include <unistd.h>

static void wait_at_gate(void)
{
    const char *const gate = getenv("GATE");
    TP_EACH(int, number, 0, 9);
    if (number == 9 && on_vector_tier()) {
        char *reached;
        cr_assert(gate && asprintf(&reached, "%s.reached", gate) > 0);
        (void)!symlink("waiting", reached);
        free(reached);
        while (access(gate, F_OK) != 0)
            usleep(1000);
    }
    TP_RESULT(number);
}

ParityTest(waits, unrouted, .tiers = "scalar," VECTOR)
{
    wait_at_gate();
}

static const tp_route routes[] = {{.tier = "scalar"}, {.tier = VECTOR}, {0}};

/* Results that differ show that the routes did. */
ParityTest(waits, routed, .via = routes)
{
    wait_at_gate();
    TP_RESULT((int)on_vector_tier(), .abs = 1);
}
