/* Wrong kernels that pass if the two sides share any state, and right ones that fail if they do. */
#include "plugin/subjects.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST = 100,
    VECTOR_LENGTH = 8,
};

typedef void copier(int32_t *to, const int32_t *from, size_t n);

#define SHORT_COPY(call)          \
    TP_LENGTH(n, .max = LONGEST); \
    TP_IN(int32_t, from, n);      \
    TP_OUT(int32_t, to, n);       \
    call

static void wrong_copy(int32_t *to, const int32_t *from, size_t n)
{
    for (size_t i = 0; i < n; i++)
        to[i] = from[i] | 1;
}

static void copy_whole_vectors(int32_t *to, const int32_t *from, size_t n)
{
    copy(to, from, n - n % VECTOR_LENGTH);
}
PAIR(tailless, copy, copy_whole_vectors);

ParityTest(wrong, finds_the_answer_in_scratch_memory, .tiers = VECTOR)
{
    static int32_t scratch[LONGEST];
    SHORT_COPY(TP_CALL(tailless, scratch, from, n));
    copy(to, scratch, n);
}

static void copy_once_ready(int32_t *to, const int32_t *from, size_t n)
{
    static bool is_ready;
    (is_ready ? copy : wrong_copy)(to, from, n);
    is_ready = true;
}
PAIR(late, copy, copy_once_ready);

ParityTest(wrong, on_its_first_call, .tiers = VECTOR)
{
    SHORT_COPY(TP_CALL(late, to, from, n));
}

PAIR(wrong, copy, wrong_copy);

ParityTest(wrong, fills_a_table_on_first_use, .tiers = VECTOR)
{
    static int32_t table[] = {0, 0};
    static const int32_t factors[] = {2, 4};
    if (!table[1])
        TP_CALL(wrong, table, factors, 2);
    TP_VALUE(uint8_t, x);
    TP_RESULT(x * table[x % 2]);
}

ParityTest(wrong, is_chosen_on_first_use, .tiers = VECTOR)
{
    static copier *chosen;
    chosen = chosen ? chosen : on_vector_tier() ? wrong_copy : copy;
    SHORT_COPY(chosen(to, from, n));
}

static copier *table;

static void choose_wrongly(void)
{
    table = on_vector_tier() ? wrong_copy : copy;
}

ParityTest(wrong, is_chosen_by_a_fixture, .tiers = VECTOR, .init = choose_wrongly)
{
    SHORT_COPY(TP_CALL_PTR(table, to, from, n));
}

static void copy_backwards(int32_t *to, const int32_t *from, size_t n)
{
    while (n-- > 0)
        to[n] = from[n];
}

static void choose_rightly(void)
{
    table = on_vector_tier() ? copy_backwards : copy;
}

ParityTest(right, is_chosen_by_a_fixture, .tiers = VECTOR, .init = choose_rightly)
{
    SHORT_COPY(TP_CALL_PTR(table, to, from, n));
}

/* In these two, the cases alone would let the vector tier share scalar's run. */
static void call_wrong_kernel(void)
{
    const int32_t from = 2;
    int32_t to;
    TP_CALL(wrong, &to, &from, 1);
    if (to != from)
        _exit(EXIT_FAILURE);
}

TP_KERNEL(only_scalar, copy, TP_SVE2(copy));

ParityTest(shared, until_its_fixture_ends, .tiers = "scalar," VECTOR, .fini = call_wrong_kernel)
{
    SHORT_COPY(TP_CALL(only_scalar, to, from, n));
}

ParityTest(shared, but_for_a_child, .tiers = "scalar," VECTOR)
{
    TP_IN(int32_t, from, 1, .min = 0, .max = 0);
    TP_OUT(int32_t, to, 1);
    TP_CALL(only_scalar, to, from, 1);
    const pid_t child = fork();
    if (child == 0) {
        call_wrong_kernel();
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    waitpid(child, &status, 0);
    TP_RESULT(status);
}

static void skip_on_scalar(void)
{
    if (!on_vector_tier())
        cr_skip_test("no vectors");
}

ParityTest(skipped, on_the_reference, .tiers = VECTOR, .init = skip_on_scalar)
{
    SHORT_COPY(TP_CALL(wrong, to, from, n));
}

/* Each event is a line in the file that EVENTS names, with its tier and its process. */
static void note(const char *event)
{
    const char *const path = getenv("EVENTS");
    const int file =
        open(path ? path : "", O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    cr_assert_geq(file, 0);
    dprintf(file, "%s %s %d\n", event, strrchr(criterion_current_test->name, '/') + 1, getpid());
    close(file);
}

#define FIXTURE(name)      \
    static void name(void) \
    {                      \
        note(#name);       \
    }
FIXTURE(suite_init)
FIXTURE(init)
FIXTURE(fini)
FIXTURE(suite_fini)

TestSuite(events, .init = suite_init, .fini = suite_fini);

/* It reads its tier, so no tier can share another's run. */
ParityTest(events, of_every_tier, .init = init, .fini = fini)
{
    TP_EACH(int, number, 0, 9);
    if (number == 7)
        note("case");
    TP_RESULT(number + 0 * (int)tp_current_tier());
}
