/* The JSON report's keys and names. They are a promise to users: add to them, and change none. */
#include "result/fields.h"

#include "base/element.h"

#define NAMES(count, ...)                                                    \
    {                                                                        \
        (const char *const[count]){__VA_ARGS__}, sizeof(const char *), count \
    }

static const tpi_names tiers = {&tpi_tiers[0].name, sizeof *tpi_tiers, TP_TIER_COUNT};
static const tpi_names types = {&tpi_formats[0].name, sizeof *tpi_formats, TP_TYPE_COUNT};
static const tpi_names efforts = {tpi_effort_names, sizeof *tpi_effort_names, TPI_EFFORT_COUNT};

/* clang-format off */
const tpi_names tpi_architecture_names = NAMES(TPI_ARCH_COUNT,
    [TPI_ARCH_ANY] = "any",
    [TPI_ARCH_X86_64] = "x86_64",
    [TPI_ARCH_AARCH64] = "aarch64",
    [TPI_ARCH_RISCV64] = "riscv64");

const tpi_names tpi_status_names = NAMES(TPI_STATUS_COUNT,
    [TPI_STATUS_PASSED] = "passed",
    [TPI_STATUS_SKIPPED] = "skipped",
    [TPI_STATUS_FAILED] = "failed");

static const tpi_names outcomes = NAMES(TPI_OUTCOME_COUNT,
    [TPI_UNDECIDED] = "undecided",
    [TPI_PASSED] = "passed",
    [TPI_NOT_ON_CPU] = "not_on_cpu",
    [TPI_OTHER_ARCHITECTURE] = "other_architecture",
    [TPI_NO_REFERENCE] = "no_reference",
    [TPI_NOT_SELECTED] = "not_selected",
    [TPI_OTHER_SHARD] = "other_shard",
    [TPI_SKIPPED_BY_TEST] = "skipped_by_test",
    [TPI_KNOWN_TO_DIFFER] = "known_to_differ",
    [TPI_FAILED_CASE] = "failed_case",
    [TPI_NOT_CONSULTED] = "not_consulted",
    [TPI_TIER_CACHED] = "tier_cached",
    [TPI_NOTHING_COMPARED] = "nothing_compared",
    [TPI_OUTPUT_UNWRITTEN] = "output_unwritten",
    [TPI_INOUT_UNCHANGED] = "inout_unchanged",
    [TPI_ZEROS_PASS] = "zeros_pass",
    [TPI_SAME_CODE] = "same_code",
    [TPI_FELL_BACK] = "fell_back",
    [TPI_ABOVE_CPU] = "above_cpu",
    [TPI_NO_EVIDENCE] = "no_evidence",
    [TPI_MOSTLY_DROPPED] = "mostly_dropped",
    [TPI_STRICT_WARNING] = "strict_warning",
    [TPI_LEAKED] = "leaked",
    [TPI_CANNOT_RUN] = "cannot_run",
    [TPI_NO_VERDICT] = "no_verdict",
    [TPI_FAILED_ELSEWHERE] = "failed_elsewhere");

static const tpi_names warning_kinds = NAMES(TPI_WARNING_KIND_COUNT,
    [TPI_WARN_DIRTY_UPPER] = "dirty_upper",
    [TPI_WARN_CONSTANT] = "constant",
    [TPI_WARN_MOSTLY_NAN] = "mostly_nan",
    [TPI_WARN_ZERO_PASSES] = "zero_passes",
    [TPI_WARN_PARTLY_UNWRITTEN] = "partly_unwritten",
    [TPI_WARN_NOT_REENTRANT] = "not_reentrant",
    [TPI_WARN_ABOVE_TIER] = "above_tier",
    [TPI_WARN_STALE_KNOWN] = "stale_known",
    [TPI_WARN_SAME_CODE] = "same_code");

static const tpi_names causes = NAMES(TPI_CAUSE_COUNT,
    [TPI_CAUSE_UNREPEATABLE] = "unrepeatable",
    [TPI_CAUSE_ARGUMENT_JUNK] = "argument_junk",
    [TPI_CAUSE_REGISTER_JUNK] = "register_junk",
    [TPI_CAUSE_UPPER_JUNK] = "upper_junk",
    [TPI_CAUSE_RED_ZONE] = "red_zone",
    [TPI_CAUSE_STACK_ALIGNMENT] = "stack_alignment",
    [TPI_CAUSE_NEVER_WRITTEN] = "never_written",
    [TPI_CAUSE_EXTRA_WRITTEN] = "extra_written",
    [TPI_CAUSE_READS_OUTPUT] = "reads_output",
    [TPI_CAUSE_READS_PADDING] = "reads_padding",
    [TPI_CAUSE_IN_PLACE] = "in_place",
    [TPI_CAUSE_OVERLAP] = "overlap",
    [TPI_CAUSE_ADDRESS_ORDER] = "address_order",
    [TPI_CAUSE_NEGATIVE_STRIDE] = "negative_stride",
    [TPI_CAUSE_FAR_STRIDE] = "far_stride",
    [TPI_CAUSE_STRIDE] = "stride",
    [TPI_CAUSE_PAGE_BOUNDARY] = "page_boundary",
    [TPI_CAUSE_ALIGNMENT] = "alignment",
    [TPI_CAUSE_ALIGNED_PATH] = "aligned_path",
    [TPI_CAUSE_FP_MODE] = "fp_mode",
    [TPI_CAUSE_VECTOR_LENGTH] = "vector_length",
    [TPI_CAUSE_EMPTY] = "empty",
    [TPI_CAUSE_PERMUTED] = "permuted",
    [TPI_CAUSE_NAN_ORDER] = "nan_order",
    [TPI_CAUSE_NAN] = "nan",
    [TPI_CAUSE_ZERO_SIGN] = "zero_sign",
    [TPI_CAUSE_SUBNORMAL] = "subnormal",
    [TPI_CAUSE_INFINITY] = "infinity",
    [TPI_CAUSE_ROUNDING_TIE] = "rounding_tie",
    [TPI_CAUSE_TIE] = "tie",
    [TPI_CAUSE_SIGNEDNESS] = "signedness",
    [TPI_CAUSE_SIGN] = "sign",
    [TPI_CAUSE_FLOAT_INDEX] = "float_index",
    [TPI_CAUSE_WRAPPED] = "wrapped",
    [TPI_CAUSE_OVERFLOW] = "overflow",
    [TPI_CAUSE_FUSED] = "fused",
    [TPI_CAUSE_SUM_ORDER] = "sum_order",
    [TPI_CAUSE_ONE_LANE] = "one_lane",
    [TPI_CAUSE_TAIL] = "tail",
    [TPI_CAUSE_LONG] = "long");

static const tpi_names fault_kinds = NAMES(TPI_FAULT_KIND_COUNT,
    [TPI_NO_FAULT] = "no_fault",
    [TPI_PAST_END] = "past_end",
    [TPI_BEFORE_START] = "before_start",
    [TPI_BETWEEN_ROWS] = "between_rows",
    [TPI_INPUT_WRITTEN] = "input_written",
    [TPI_CRASH] = "crash",
    [TPI_HANG] = "hang",
    [TPI_EXIT] = "exit",
    [TPI_EXCEPTION] = "exception",
    [TPI_ASSERTION] = "assertion",
    [TPI_INEXACT] = "inexact",
    [TPI_REGISTER] = "register",
    [TPI_STACK] = "stack",
    [TPI_FP_CONTROL] = "fp_control",
    [TPI_X87_STACK] = "x87_stack",
    [TPI_DIRECTION] = "direction",
    [TPI_DIRTY_UPPER] = "dirty_upper",
    [TPI_DIFFERENCE] = "difference",
    [TPI_COUNTS] = "counts",
    [TPI_DIVERGED] = "diverged",
    [TPI_FP_EXCEPTION] = "fp_exception",
    [TPI_MISUSE] = "misuse");

static const tpi_names severities = NAMES(TPI_SEVERITY_COUNT,
    [TPI_OF_MEMORY] = "memory",
    [TPI_OF_CONVENTION] = "convention",
    [TPI_OF_SIGN] = "sign",
    [TPI_OF_VALUE] = "value",
    [TPI_OF_NAN] = "nan",
    [TPI_OF_INFINITY] = "infinity",
    [TPI_OF_SUBNORMAL] = "subnormal",
    [TPI_OF_ZERO] = "zero",
    [TPI_OF_FLAGS] = "flags",
    [TPI_OF_ROUNDING] = "rounding");

static const tpi_names accesses = NAMES(TPI_WROTE + 1,
    [TPI_ACCESSED] = "accessed",
    [TPI_READ] = "read",
    [TPI_WROTE] = "wrote");

static const tpi_names fp_modes = NAMES(TPI_FP_MODE_COUNT,
    [TPI_FP_NEAREST] = "nearest",
    [TPI_FP_FLUSH] = "flush",
    [TPI_FP_UPWARD] = "upward",
    [TPI_FP_DOWNWARD] = "downward",
    [TPI_FP_TOWARD_ZERO] = "toward_zero");

static const tpi_names site_kinds = NAMES(TPI_SITE_KNOWN + 1,
    [TPI_SITE_LENGTH] = "length",
    [TPI_SITE_CHOICE] = "choice",
    [TPI_SITE_VALUE] = "value",
    [TPI_SITE_IN] = "in",
    [TPI_SITE_INOUT] = "inout",
    [TPI_SITE_OUT] = "out",
    [TPI_SITE_DERIVED] = "derived",
    [TPI_SITE_ARRAY] = "array",
    [TPI_SITE_RESULT] = "result",
    [TPI_SITE_EXPECT] = "expect",
    [TPI_SITE_KNOWN] = "known");

static const tpi_names nan_policies = NAMES(TP_NAN_BITS + 1,
    [TP_NAN_ANY] = "any",
    [TP_NAN_BITS] = "bits");

static const tpi_names zero_policies = NAMES(TP_ZERO_ANY + 1,
    [TP_ZERO_DEFAULT] = "default",
    [TP_ZERO_SIGNED] = "signed",
    [TP_ZERO_ANY] = "any");

/* clang-format on */

/* These describe a member of the struct OWNER. Its key is its own name, unless one is given. */
#define MEMBER(member) (((const OWNER *)NULL)->member)
#define PLACE(name, how, member) \
    .key = (name), .kind = TPI_FIELD_##how, .offset = offsetof(OWNER, member)
#define KEYED(name, how, member) PLACE(name, how, member), .size = sizeof MEMBER(member)
#define ONE(how, member) KEYED(#member, how, member)
#define KEYED_ALL(name, how, member)                            \
    PLACE(name, how, member), .size = sizeof MEMBER(member)[0], \
                              .capacity = sizeof MEMBER(member) / sizeof MEMBER(member)[0]
#define ALL(how, member) KEYED_ALL(#member, how, member)
#define SOME(how, member, count) \
    ALL(how, member), .count_offset = offsetof(OWNER, count), .count_size = sizeof MEMBER(count)

#define OWNED(how, member, count)                                                              \
    PLACE(#member, how, member), .size = sizeof *MEMBER(member), .is_allocated = true,         \
                                 .capacity = SIZE_MAX, .count_offset = offsetof(OWNER, count), \
                                 .count_size = sizeof MEMBER(count)

#define OWNER tpi_run
const tpi_json_field tpi_run_fields[] = {
    {ONE(TEXT, release)},
    {ONE(TEXT, program)},
    {ONE(NAME, architecture), .names = &tpi_architecture_names},
    {ONE(DECIMAL, seed), .fallback = 1},
    {ONE(NAME, effort), .names = &efforts, .fallback = TPI_DEFAULT},
    {ONE(REAL, soak_limit), .sparse = true},
    {ONE(REAL, soak_seconds), .sparse = true},
    {ONE(BOOL, interrupted), .sparse = true},
    {ONE(BOOL, strict)},
    {ONE(UNSIGNED, shard), .fallback = 1},
    {ONE(UNSIGNED, shard_count), .fallback = 1},
    {ONE(SET, tiers), .names = &tiers, .sparse = true},
    {ONE(SET, required), .names = &tiers},
    {ONE(BOOL, replay), .sparse = true},
    {ONE(BITS, selection), .sparse = true},
    {ONE(BOOL, ran_nothing), .sparse = true},
    {ONE(UNSIGNED, failed_tests)},
    {ONE(TEXT, error)},
    {0},
};
#undef OWNER

#define KIND(name) (UINT32_C(1) << TPI_##name)
#define STRAY (KIND(PAST_END) | KIND(BEFORE_START) | KIND(BETWEEN_ROWS) | KIND(INPUT_WRITTEN))
#define DETAIL(kinds, name, how, member) \
    KEYED(name, how, member), .fault_kinds = (kinds), .sparse = true

#define OWNER tpi_fault
static const tpi_json_field fault_fields[] = {
    {ONE(NAME, kind), .names = &fault_kinds},
    {ONE(TEXT, name)},
    {ONE(TEXT, file)},
    {ONE(UNSIGNED, line)},
    {ONE(TEXT, text)},
    {ONE(NAME, type), .names = &types, .nullable = true},
    {DETAIL(STRAY, "access", NAME, stray.access), .names = &accesses},
    {DETAIL(STRAY, "at_guard", BOOL, stray.at_guard)},
    {DETAIL(STRAY, "amount", SIGNED, stray.bytes)},
    {DETAIL(STRAY, "before", BITS, stray.row)},
    {DETAIL(KIND(CRASH), "access", NAME, crash.access), .names = &accesses},
    {DETAIL(KIND(CRASH), "amount", SIGNED, crash.signal)},
    {DETAIL(KIND(CRASH), "before", BITS, crash.code)},
    {DETAIL(KIND(CRASH), "after", BITS, crash.address)},
    {DETAIL(KIND(HANG), "amount", SIGNED, hang.seconds)},
    {DETAIL(KIND(EXIT), "amount", SIGNED, exit.status)},
    {DETAIL(KIND(INEXACT), "before", BITS, inexact.before)},
    {DETAIL(KIND(INEXACT), "after", BITS, inexact.bits)},
    {DETAIL(KIND(INEXACT), "exact", REAL, inexact.exact)},
    {DETAIL(KIND(INEXACT), "error", REAL, inexact.error)},
    {DETAIL(KIND(FP_CONTROL), "before", BITS, modes.before)},
    {DETAIL(KIND(FP_CONTROL), "after", BITS, modes.after)},
    {DETAIL(KIND(COUNTS), "before", BITS, counts.reference)},
    {DETAIL(KIND(COUNTS), "after", BITS, counts.tested)},
    {ONE(TEXT, output), .sparse = true},
    {0},
};
#undef OWNER

#define OWNER tpi_scalar
static const tpi_json_field scalar_fields[] = {
    {ONE(TEXT, name)},
    {ONE(NAME, kind), .names = &site_kinds},
    {ONE(NAME, type), .names = &types, .nullable = true},
    {ONE(BITS, bits)},
    {ONE(UNSIGNED, unshrunk)},
    {ONE(BOOL, is_complex), .sparse = true},
    {ONE(BITS, imaginary), .sparse = true},
    {0},
};
#undef OWNER

#define OWNER tpi_element
static const tpi_json_field element_fields[] = {
    {ONE(UNSIGNED, index)},
    {ONE(BITS, bits)},
    {ONE(BITS, imaginary), .sparse = true},
    {0},
};
#undef OWNER

#define OWNER tpi_array
static const tpi_json_field array_fields[] = {
    {ONE(TEXT, name)},
    {ONE(NAME, kind), .names = &site_kinds},
    {ONE(NAME, type), .names = &types, .nullable = true},
    {ONE(UNSIGNED, width)},
    {ONE(UNSIGNED, height)},
    {ONE(SIGNED, stride)},
    {ONE(BOOL, is_complex), .sparse = true},
    {ONE(BOOL, is_plane)},
    {ONE(BOOL, stride_matters)},
    {ONE(UNSIGNED, misalignment)},
    {ONE(BOOL, misalignment_matters)},
    {ONE(SIGNED, alias), .fallback = -1},
    {ONE(SIGNED, overlap), .sparse = true},
    {ONE(UNSIGNED, before_page), .sparse = true},
    {ONE(BOOL, page_matters), .sparse = true},
    {ONE(BOOL, in_table)},
    {ONE(BOOL, has_common)},
    {ONE(BITS, common)},
    {ONE(BITS, common_imaginary), .sparse = true},
    {ONE(UNSIGNED, others)},
    {SOME(OBJECT, listed, listed_count), .members = element_fields},
    {0},
};
#undef OWNER

#define OWNER tpi_row
static const tpi_json_field row_fields[] = {
    {ONE(UNSIGNED, index)},
    {ALL(BITS, inputs)},
    {KEYED("reference", BITS, bits[TPI_REFERENCE])},
    {KEYED("tested", BITS, bits[TPI_TESTED])},
    {ALL(BITS, imaginary_inputs), .sparse = true},
    {KEYED("reference_imaginary", BITS, imaginary[TPI_REFERENCE]), .sparse = true},
    {KEYED("tested_imaginary", BITS, imaginary[TPI_TESTED]), .sparse = true},
    {KEYED("reference_unwritten", BOOL, unwritten[TPI_REFERENCE]), .sparse = true},
    {KEYED("tested_unwritten", BOOL, unwritten[TPI_TESTED]), .sparse = true},
    {0},
};
#undef OWNER

#define OWNER tp_tolerance
static const tpi_json_field tolerance_fields[] = {
    {ONE(REAL, ulp)},
    {ONE(REAL, abs)},
    {ONE(REAL, rel)},
    {ONE(REAL, norm), .sparse = true},
    {ONE(BITS, mask)},
    {ONE(NAME, nan), .names = &nan_policies},
    {ONE(NAME, zero), .names = &zero_policies},
    {0},
};
#undef OWNER

#define OWNER tpi_errors
static const tpi_json_field errors_fields[] = {
    {ONE(UNSIGNED, ulp)},
    {ONE(REAL, abs)},
    {ONE(REAL, rel)},
    {0},
};
#undef OWNER

#define OWNER tpi_failure

static const tpi_json_field failure_fields[] = {
    {ONE(TEXT, name)},
    {ONE(UNSIGNED, number), .sparse = true},
    {ONE(SET, tiers), .names = &tiers, .sparse = true},
    {ONE(NAME, severity), .names = &severities, .fallback = TPI_OF_VALUE},
    {ONE(OBJECT, worst), .members = errors_fields, .sparse = true},
    {ONE(TEXT, advice), .sparse = true},
    {ONE(OBJECT, fault), .members = fault_fields},
    {ONE(BOOL, in_reference)},
    {ONE(BOOL, against_record)},
    {KEYED("case", CASE, shrunk)},
    /* The token has these too, but a release with other generators cannot read it. */
    {KEYED("fp_mode", NAME, shrunk.fp_mode), .names = &fp_modes},
    {KEYED("vector_bytes", UNSIGNED, shrunk.vector_bytes), .sparse = true},
    {ONE(SET, causes), .names = &causes},
    {ONE(UNSIGNED, lane), .sparse = true},
    {ONE(UNSIGNED, lanes), .sparse = true},
    {SOME(OBJECT, scalars, scalar_count), .members = scalar_fields},
    {SOME(OBJECT, arrays, array_count), .members = array_fields},
    {SOME(SIGNED, draws, draw_count)},
    {ONE(UNSIGNED, draw_count)},
    {ONE(UNSIGNED, mismatches)},
    {ONE(UNSIGNED, elements)},
    {ONE(UNSIGNED, width)},
    {ONE(UNSIGNED, max_ulp)},
    {ONE(OBJECT, tolerance), .members = tolerance_fields},
    {ONE(REAL, largest_expected), .sparse = true},
    {ONE(BOOL, has_abs_each), .sparse = true},
    {ONE(REAL, first_bound), .sparse = true},
    {ONE(BOOL, is_complex), .sparse = true},
    {ONE(BOOL, is_pointer), .sparse = true},
    {SOME(OBJECT, rows, row_count), .members = row_fields},
    {ONE(UNSIGNED, cell_width), .sparse = true},
    {ONE(UNSIGNED, cell_height), .sparse = true},
    {ALL(BITS, map), .sparse = true},
    {ONE(TEXT, command)},
    {0},
};
#undef OWNER

#define OWNER tpi_warning
static const tpi_json_field warning_fields[] = {
    {ONE(NAME, kind), .names = &warning_kinds, .required = true},
    {ONE(TEXT, subject)},
    {0},
};
#undef OWNER

#define OWNER tpi_worst
static const tpi_json_field worst_fields[] = {
    {ONE(REAL, error)},
    {ONE(UNSIGNED, position)},
    {SOME(OBJECT, inputs, input_count), .members = scalar_fields},
    {0},
};
#undef OWNER

#define OWNER tpi_sweep
static const tpi_json_field sweep_fields[] = {
    {ONE(UNSIGNED, total)},
    {ONE(UNSIGNED, done)},
    {ONE(UNSIGNED, unchecked)},
    {ONE(UNSIGNED, portion), .sparse = true},
    {ONE(OBJECT, worst), .members = worst_fields, .sparse = true},
    {ONE(OBJECT, worst_of_oracle), .members = worst_fields, .sparse = true},
    {0},
};
#undef OWNER

#define OWNER tpi_timing
static const tpi_json_field timing_fields[] = {
    {ONE(UNSIGNED, elements)},
    {ONE(REAL, nanoseconds)},
    {ONE(REAL, reference_nanoseconds)},
    {ONE(REAL, spread)},
    {0},
};
#undef OWNER

#define OWNER tpi_named_result
static const tpi_json_field named_result_fields[] = {
    {ONE(TEXT, name), .required = true},
    {ONE(NAME, status), .names = &tpi_status_names, .required = true},
    {ONE(NAME, same_as), .names = &tiers, .nullable = true, .fallback = TPI_NO_TIER},
    {SOME(UNSIGNED, failures, failure_count)},
    {0},
};
#undef OWNER

#define OWNER tpi_code_range
static const tpi_json_field range_fields[] = {
    {ONE(TEXT, file), .sparse = true}, {ONE(BITS, begin)}, {ONE(BITS, end)}, {ONE(BOOL, ran)}, {0},
};
#undef OWNER

#define OWNER tpi_coverage
static const tpi_json_field coverage_fields[] = {
    {ONE(UNSIGNED, instructions)},
    {ONE(UNSIGNED, ran)},
    {OWNED(TEXT, never_ran, hole_count)},
    {ONE(TEXT, problem), .sparse = true},
    {OWNED(OBJECT, ranges, range_count), .members = range_fields},
    {0},
};
#undef OWNER

static const tpi_names vector_lengths =
    NAMES(16, "128", "256", "384", "512", "640", "768", "896", "1024", "1152", "1280", "1408",
          "1536", "1664", "1792", "1920", "2048");

static const tpi_names terms =
    NAMES(TPI_TERM_COUNT, [TPI_TERM_ULP] = "ulp", [TPI_TERM_ABS] = "abs", [TPI_TERM_REL] = "rel",
          [TPI_TERM_NORM] = "norm", [TPI_TERM_ABS_EACH] = "abs_each");

#define OWNER tpi_error
static const tpi_json_field error_fields[] = {
    {ONE(SET, terms), .names = &terms},
    {ONE(REAL, share)},
    {ONE(REAL, limit)},
    {0},
};
#undef OWNER

#define OWNER tpi_verdict
const tpi_json_field tpi_verdict_fields[] = {
    {ONE(TEXT, suite)},
    {ONE(TEXT, name), .required = true},
    {ONE(SIGNED, parameter), .fallback = -1},
    {ONE(NAME, tier), .names = &tiers, .required = true},
    {ONE(NAME, reference), .names = &tiers},
    {ONE(NAME, outcome), .names = &outcomes, .required = true},
    {ONE(BOOL, emulated)},
    {ONE(BOOL, unlisted), .sparse = true},
    {ONE(TEXT, text)},
    {ONE(NAME, same_as), .names = &tiers, .nullable = true, .fallback = TPI_NO_TIER},
    {ONE(BITS, code)},
    {ONE(TEXT, probed)},
    {ONE(BOOL, declared)},
    {ONE(UNSIGNED, cases)},
    {ONE(UNSIGNED, soak_cases), .sparse = true},
    {ONE(UNSIGNED, dropped)},
    {ONE(UNSIGNED, known)},
    {ONE(UNSIGNED, compared)},
    {ONE(UNSIGNED, not_compared)},
    {ONE(UNSIGNED, record_compared)},
    {ONE(UNSIGNED, record_not_compared)},
    {ONE(UNSIGNED, max_ulp)},
    {ONE(BOOL, max_is_integer)},
    {ONE(OBJECT, error), .members = error_fields, .sparse = true},
    {ONE(BOOL, has_oracle)},
    {ONE(REAL, oracle_error)},
    {ONE(UNSIGNED, longest)},
    {ONE(BOOL, cut_short)},
    {ONE(BOOL, more_may_remain), .sparse = true},
    {ONE(UNSIGNED, short_of_max), .sparse = true},
    {ONE(SET, vector_lengths), .names = &vector_lengths},
    {KEYED_ALL("histogram", UNSIGNED, histogram.counts), .sparse = true},
    {ONE(OBJECT, sweep), .members = sweep_fields, .sparse = true},
    {ALL(OBJECT, timings), .members = timing_fields, .sparse = true},
    {ONE(SET, slower_than), .names = &tiers, .sparse = true},
    {ONE(OBJECT, coverage), .members = coverage_fields},
    {SOME(OBJECT, warnings, warning_count), .members = warning_fields},
    {OWNED(OBJECT, failures, failure_count), .members = failure_fields, .key_of_first = "failure"},
    {OWNED(OBJECT, names, name_count), .members = named_result_fields},
    {0},
};
#undef OWNER
