/* Words for what went wrong in a case, and for its likely causes. */
#include "report/fault.h"

#include "base/element.h"
#include "case/layout.h"
#include "report/value.h"

#include <inttypes.h>
#include <signal.h>

static void write_overrun(FILE *out, const tpi_fault *fault)
{
    static const char *const verbs[] = {
        [TPI_ACCESSED] = "accessed", [TPI_READ] = "read", [TPI_WROTE] = "wrote"};
    const bool or_more = fault->stray.at_guard ||
                         (fault->stray.access == TPI_WROTE && fault->stray.bytes == TPI_MARGIN);
    fprintf(out, "%s %" PRId64 " byte%s%s %s of `%s`", verbs[fault->stray.access],
            fault->stray.bytes, tpi_plural((uint64_t)fault->stray.bytes), or_more ? " or more" : "",
            fault->kind == TPI_PAST_END ? "past the end" : "before the start", fault->name);
}

static void write_crash(FILE *out, const tpi_fault *fault, tp_tier tier)
{
    const int number = (int)fault->crash.signal;
    if (number == SIGABRT) {
        fputs("aborted (SIGABRT)", out);
        return;
    }
    fprintf(out, "crashed with SIG%s", sigabbrev_np(number) ? sigabbrev_np(number) : "RT");
    if (number == SIGSEGV && fault->crash.code == SI_KERNEL)
        fputs(": an aligned access to a misaligned address, or a wild pointer", out);
    else if (number == SIGSEGV || number == SIGBUS)
        fprintf(out, " at address 0x%" PRIx64, fault->crash.address);
    else if (number == SIGILL && fault->text[0])
        fprintf(out, " at `%s`: an instruction that this CPU lacks%s", fault->text,
                tier == TP_TIER_RVV ? ", or a vector one with no valid vsetvli before it" : "");
}

const char *tpi_reference_name(const tpi_verdict *verdict, const tpi_failure *failure)
{
    return failure->against_record ? "the record" : tp_tier_name(verdict->reference);
}

static void write_difference(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    if (failure->in_reference)
        fprintf(out, "%s differs between two runs", failure->fault.name);
    else
        fprintf(out, "%s differs from %s", failure->fault.name,
                tpi_reference_name(verdict, failure));
    if (failure->against_record && !failure->mismatches)
        fprintf(out, ", which has only a summary of its %" PRIu64 " values", failure->elements);
    else if (failure->elements > 1)
        fprintf(out, " in %" PRIu64 " of %" PRIu64 " elements", failure->mismatches,
                failure->elements);
    const uint64_t few_ulps = 1 << 20;
    if (tpi_is_float(failure->fault.type) && failure->max_ulp && failure->max_ulp < few_ulps)
        fprintf(out, ", by %s%" PRIu64 " ulp", failure->mismatches > 1 ? "up to " : "",
                failure->max_ulp);
}

static void write_divergence(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    const char *const name = failure->fault.name;
    if (failure->against_record)
        fputs("the body's declarations are not those in the record: it has changed since, or it "
              "takes another path in this build",
              out);
    else
        fprintf(out, "the body took another path than under %s: only one run %s%s",
                tp_tier_name(verdict->reference), name[0] ? "got to " : "was dropped by tp_assume",
                name);
}

static void write_machine_fault(FILE *out, const tpi_fault *fault)
{
    if (fault->name[0])
        fprintf(out, "`%s` ", fault->name);
    else
        fputs("the body ", out);
    if (fault->kind == TPI_REGISTER)
        fprintf(out, "clobbered the callee-saved register %s", fault->text);
    else if (fault->kind == TPI_STACK)
        fputs("corrupted the stack above its arguments, or the stack pointer", out);
    else if (fault->kind == TPI_FP_CONTROL)
        fprintf(out,
                "left the floating-point modes changed: %s went from 0x%" PRIx64 " to 0x%" PRIx64,
                fault->text, fault->modes.before, fault->modes.after);
    else if (fault->kind == TPI_X87_STACK)
        fputs("left the x87 stack in use, as MMX code without emms does", out);
    else if (fault->kind == TPI_DIRECTION)
        fputs("left the direction flag set", out);
    else
        fputs("left the upper halves of the YMM registers dirty: vzeroupper is missing", out);
}

void tpi_write_fault(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    const tpi_fault *const fault = &failure->fault;
    switch (fault->kind) {
    case TPI_PAST_END:
    case TPI_BEFORE_START:
        write_overrun(out, fault);
        break;
    case TPI_BETWEEN_ROWS:
        fprintf(out,
                "wrote %" PRId64 " byte%s past the end of row %" PRIu64
                " of `%s`, between the rows",
                fault->stray.bytes, tpi_plural((uint64_t)fault->stray.bytes), fault->stray.row,
                fault->name);
        break;
    case TPI_INPUT_WRITTEN:
        fprintf(out, "wrote to the read-only input `%s`", fault->name);
        break;
    case TPI_CRASH:
        write_crash(out, fault, verdict->tier);
        break;
    case TPI_HANG:
        fprintf(out, "hangs: it had not returned after %" PRId64 " s", fault->hang.seconds);
        break;
    case TPI_EXIT:
        fprintf(out, "exited with status %" PRId64 " in the middle of the body",
                fault->exit.status);
        break;
    case TPI_EXCEPTION:
        fprintf(out, "threw an exception: %s", fault->text);
        break;
    case TPI_ASSERTION:
        fprintf(out, "the assertion at line %u failed", fault->line);
        break;
    case TPI_INEXACT:
        fprintf(out, "%s is %s, %.6g ulp from the exact %.17g", fault->name,
                tpi_decimal_and_hex(fault->type, fault->inexact.bits).text, fault->inexact.error,
                fault->inexact.exact);
        break;
    case TPI_DIFFERENCE:
        write_difference(out, verdict, failure);
        break;
    case TPI_COUNTS:
        fprintf(out, "`%s` has %" PRIu64 " element%s, and %" PRIu64 " %s %s", fault->name,
                fault->counts.tested, tpi_plural(fault->counts.tested), fault->counts.reference,
                failure->against_record ? "in" : "under", tpi_reference_name(verdict, failure));
        break;
    case TPI_DIVERGED:
        write_divergence(out, verdict, failure);
        break;
    case TPI_FP_EXCEPTION:
        fprintf(out, "%s raised the floating-point exception \"%s\", and %s did not",
                tp_tier_name(verdict->tier), fault->text, tpi_reference_name(verdict, failure));
        break;
    case TPI_MISUSE:
        fprintf(out, fault->name[0] ? "`%s`: %s" : "%s%s", fault->name, fault->text);
        break;
    default:
        write_machine_fault(out, fault);
    }
}

static const char *const causes[TPI_CAUSE_COUNT] = {
    [TPI_CAUSE_UNREPEATABLE] = "it is not repeatable. The same case gives other results on other "
                               "runs: look for state, a race or uninitialised memory.",
    [TPI_CAUSE_ARGUMENT_JUNK] =
        "the upper 32 bits of a 32-bit argument are used. The outcome changes with the junk there.",
    [TPI_CAUSE_REGISTER_JUNK] =
        "a scratch register or the stack is read before it is set. The outcome changes with the "
        "junk there.",
    [TPI_CAUSE_UPPER_JUNK] = "the upper half of a vector register is read before it is set. It "
                             "passes when those halves are zero.",
    [TPI_CAUSE_RED_ZONE] =
        "data is kept more than 128 bytes below the stack pointer, where a signal handler "
        "overwrites it. It passes when nothing interrupts the call.",
    [TPI_CAUSE_STACK_ALIGNMENT] = "the stack is taken to be aligned to more than 16 bytes. It "
                                  "passes when the stack is moved by a multiple of 16.",
    [TPI_CAUSE_NEVER_WRITTEN] = "never written. The elements that differ still hold their poison.",
    [TPI_CAUSE_EXTRA_WRITTEN] =
        "written by this tier only. The reference leaves those elements untouched.",
    [TPI_CAUSE_READS_OUTPUT] = "an output is read before it is written. The outcome changes "
                               "with the bytes that it starts from.",
    [TPI_CAUSE_READS_PADDING] = "the result depends on bytes outside an input. It changes with "
                                "them.",
    [TPI_CAUSE_IN_PLACE] = "in place. It passes when the output does not alias the input.",
    [TPI_CAUSE_OVERLAP] = "a partial overlap. It passes when the output starts where the input "
                          "does, and when they lie apart.",
    [TPI_CAUSE_ADDRESS_ORDER] =
        "which buffer has the higher address. It passes when their order is reversed.",
    [TPI_CAUSE_NEGATIVE_STRIDE] = "a negative stride. It passes with positive ones.",
    [TPI_CAUSE_FAR_STRIDE] = "a stride, or the offset of a row, that is kept in too few bits. It "
                             "passes when the rows are near each other.",
    [TPI_CAUSE_STRIDE] = "the stride. It passes when the rows are tight.",
    [TPI_CAUSE_PAGE_BOUNDARY] = "a path for buffers near the end of a page. It passes further from "
                                "one, at the same alignment.",
    [TPI_CAUSE_ALIGNMENT] = "alignment. It passes when the pointers are aligned to 64 bytes.",
    [TPI_CAUSE_ALIGNED_PATH] = "a path for aligned pointers. It passes when they are misaligned.",
    [TPI_CAUSE_FP_MODE] = "the floating-point mode. It passes in the default one.",
    [TPI_CAUSE_VECTOR_LENGTH] = "the SVE vector length. It passes at another one.",
    [TPI_CAUSE_EMPTY] = "an empty input. It passes with longer ones.",
    [TPI_CAUSE_PERMUTED] = "permuted lanes. The right values are in the wrong places.",
    [TPI_CAUSE_NAN_ORDER] =
        "NaN operand order. It fails where an input is NaN, and each side returns another operand.",
    [TPI_CAUSE_NAN] = "NaN handling. It passes with a number in place of the NaN.",
    [TPI_CAUSE_ZERO_SIGN] = "the sign of zero. Ordinary values pass.",
    [TPI_CAUSE_SUBNORMAL] =
        "subnormals, which one side flushes or mishandles. Ordinary values pass.",
    [TPI_CAUSE_INFINITY] = "an infinity. It passes with the greatest finite value in its place.",
    [TPI_CAUSE_ROUNDING_TIE] =
        "a rounding tie. It fails exactly halfway, and passes just above and below.",
    [TPI_CAUSE_TIE] =
        "a tie. Each side picks another of two equal elements, and it passes when one stands out.",
    [TPI_CAUSE_SIGNEDNESS] = "signed against unsigned, or another slip with the top bit. It fails "
                             "just where an input has that bit set.",
    [TPI_CAUSE_SIGN] = "the wrong sign. The magnitude is right.",
    [TPI_CAUSE_FLOAT_INDEX] = "an index or a count kept in a float, which is exact only up to "
                              "2^24. The result is the right one rounded to a float.",
    [TPI_CAUSE_WRAPPED] = "overflow of a narrow accumulator, counter or index. Wherever it was "
                          "seen to fail, the results are a multiple of 256 apart.",
    [TPI_CAUSE_OVERFLOW] = "overflow or saturation. Smaller inputs pass.",
    [TPI_CAUSE_FUSED] = "a fused multiply-add (FMA), or a wider product, on one side only. It "
                        "passes where the products are exact.",
    [TPI_CAUSE_SUM_ORDER] = "the order of summation. It passes where every sum is exact; "
                            "tp_sum_error and tp_dot_error allow any order.",
    [TPI_CAUSE_TAIL] = "tail only. It passes at lengths that are whole vectors.",
    [TPI_CAUSE_LONG] = "a path or a counter for long inputs. It passes at half the length.",
};

void tpi_write_cause(FILE *out, const tpi_failure *failure, tpi_cause cause)
{
    if (cause == TPI_CAUSE_ONE_LANE)
        fprintf(out, "one lane. Only lane %" PRIu32 " of each %" PRIu32 " differs.", failure->lane,
                failure->lanes);
    else
        fputs(causes[cause], out);
}
