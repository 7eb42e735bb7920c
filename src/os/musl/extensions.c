/* Those extensions of glibc that the harness uses and musl lacks. */
#include "os/musl/extensions.h"

#include <signal.h>
#include <stdbool.h>
#include <string.h>

const char *sigabbrev_np(int number)
{
#define NAME(name) [SIG##name] = #name
    static const char *const names[] = {
        NAME(HUP),  NAME(INT),    NAME(QUIT), NAME(ILL),  NAME(TRAP),   NAME(ABRT), NAME(BUS),
        NAME(FPE),  NAME(KILL),   NAME(USR1), NAME(SEGV), NAME(USR2),   NAME(PIPE), NAME(ALRM),
        NAME(TERM), NAME(STKFLT), NAME(CHLD), NAME(CONT), NAME(STOP),   NAME(TSTP), NAME(TTIN),
        NAME(TTOU), NAME(URG),    NAME(XCPU), NAME(XFSZ), NAME(VTALRM), NAME(PROF), NAME(WINCH),
        NAME(POLL), NAME(PWR),    NAME(SYS)};
    return (size_t)number < sizeof names / sizeof *names ? names[number] : NULL;
}

static long long in_nanoseconds(struct timespec time)
{
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *until)
{
    struct timespec now;
    struct timespec real;
    clock_gettime(clock, &now);
    clock_gettime(CLOCK_REALTIME, &real);
    const long long end = in_nanoseconds(real) + (in_nanoseconds(*until) - in_nanoseconds(now));
    return sem_timedwait(semaphore, &(struct timespec){end / 1000000000, end % 1000000000});
}

/* A part of a pattern or of a text. */
typedef struct part {
    const char *begin;
    const char *end;
} part;

static bool matches(part pattern, part text);

static bool matches_plainly(part pattern, part text)
{
    /* NOLINTBEGIN(clang-analyzer-core.VLASize): no part ends before it begins. */
    char pattern_copy[pattern.end - pattern.begin + 1];
    char text_copy[text.end - text.begin + 1];
    /* NOLINTEND(clang-analyzer-core.VLASize) */
    *(char *)mempcpy(pattern_copy, pattern.begin, sizeof pattern_copy - 1) = 0;
    *(char *)mempcpy(text_copy, text.begin, sizeof text_copy - 1) = 0;
    return (fnmatch)(pattern_copy, text_copy, 0) == 0;
}

/* The first of `stops` that is neither escaped nor inside parentheses, or the end. */
static const char *find_outside_groups(part pattern, const char *stops)
{
    const char *at = pattern.begin;
    for (int depth = 0; at < pattern.end && (depth || !strchr(stops, *at)); at++) {
        depth += (*at == '(') - (*at == ')' && depth);
        at += *at == '\\' && at + 1 < pattern.end;
    }
    return at;
}

static bool matches_any(part choices, part text)
{
    const char *const bar = find_outside_groups(choices, "|");
    return matches((part){choices.begin, bar}, text) ||
           (bar < choices.end && matches_any((part){bar + 1, choices.end}, text));
}

static bool matches_group(char kind, part choices, part text)
{
    if (text.begin == text.end && (kind == '?' || kind == '*'))
        return true;
    if (kind == '*' || kind == '+')
        for (const char *cut = text.begin + 1; cut < text.end; cut++)
            if (matches_any(choices, (part){text.begin, cut}) &&
                matches_group(kind, choices, (part){cut, text.end}))
                return true;
    return matches_any(choices, text) != (kind == '!');
}

/* Tries each way to cut the text in three: before the first group, in it, and after it. */
static bool matches(part pattern, part text)
{
    const char *const open = find_outside_groups(pattern, "(");
    if (open == pattern.end || open == pattern.begin || !strchr("?*+@!", open[-1]))
        return matches_plainly(pattern, text);
    const char *const close = find_outside_groups((part){open + 1, pattern.end}, ")");
    if (close == pattern.end)
        return matches_plainly(pattern, text);
    for (const char *first = text.begin; first <= text.end; first++) {
        if (!matches_plainly((part){pattern.begin, open - 1}, (part){text.begin, first}))
            continue;
        for (const char *last = first; last <= text.end; last++)
            if (matches_group(open[-1], (part){open + 1, close}, (part){first, last}) &&
                matches((part){close + 1, pattern.end}, (part){last, text.end}))
                return true;
    }
    return false;
}

int tpi_match_with_groups(const char *pattern, const char *text, int flags)
{
    if (flags != FNM_EXTMATCH)
        return (fnmatch)(pattern, text, flags);
    return matches((part){pattern, strchr(pattern, 0)}, (part){text, strchr(text, 0)})
               ? 0
               : FNM_NOMATCH;
}
