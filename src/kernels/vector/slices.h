/* The public slice operations of one sample type: checks of their arguments, then one kernel. */
#include "kernels/vector/backend.h"

#include <math.h>
#include <tierparity/vector.h>

#define PUBLIC(name) TYPED(tp_vector_##name)

ALWAYS_INLINE tp_status check_count(const tp_vector *vector, size_t n)
{
    REQUIRE(vector, TP_ERROR_ARGUMENT);
    if (n - 1 < vector->max_samples_)
        return TP_OK;
    REQUIRE(vector->max_samples_ > 0, TP_ERROR_STATE);
    return n == 0 ? TP_OK : TP_ERROR_SIZE;
}

/* For zero samples any slice will do, and there is nothing more to check or to write. */
#define CHECK_COUNT(vector, n)         \
    do {                               \
        CHECK(check_count(vector, n)); \
        REQUIRE((n) > 0, TP_OK);       \
    } while (0)

#define CHECK_SLICE(slice, n)                          \
    do {                                               \
        REQUIRE((slice).length >= (n), TP_ERROR_SIZE); \
        REQUIRE((slice).data, TP_ERROR_ARGUMENT);      \
    } while (0)

/* Neither is empty. They overlap if b's last byte lies from a's first to b_bytes past its last. */
ALWAYS_INLINE bool are_apart(const void *a, size_t a_bytes, const void *b, size_t b_bytes)
{
    return (uintptr_t)b + (b_bytes - 1) - (uintptr_t)a >= a_bytes + (b_bytes - 1);
}

/* With any other overlap, the result would depend on the width of the vectors. */
ALWAYS_INLINE tp_status check_input(const sample *out, in_slice in, size_t n)
{
    CHECK_SLICE(in, n);
    const bool safe = are_apart(out, n * sizeof *out, in.data, n * sizeof *out) || out == in.data;
    return safe ? TP_OK : TP_ERROR_ARGUMENT;
}

ALWAYS_INLINE in_slice as_input(out_slice slice)
{
    return (in_slice){slice.data, slice.length};
}

ALWAYS_INLINE tp_status checked_map(const tp_vector *vector, operation what, out_slice out,
                                    in_slice a, in_slice b, in_slice c, sample constant,
                                    sample high, size_t n)
{
    CHECK_COUNT(vector, n);
    CHECK_SLICE(out, n);
    CHECK(check_input(out.data, a, n));
    CHECK(check_input(out.data, b, n));
    CHECK(check_input(out.data, c, n));
    CALL_ON(vector->backend_, map, what, out.data, a.data, b.data, c.data, n, constant, high);
    return TP_OK;
}

#define UNARY(name, what)                                                                 \
    tp_status PUBLIC(name)(const tp_vector *vector, out_slice out, in_slice in, size_t n) \
    {                                                                                     \
        return checked_map(vector, what, out, in, in, in, 0, 0, n);                       \
    }
UNARY(copy, COPY)
UNARY(absolute, ABSOLUTE)
UNARY(negate, NEGATE)
UNARY(sqrt, SQRT)

#define BINARY(name, what)                                                                 \
    tp_status PUBLIC(name)(const tp_vector *vector, out_slice out, in_slice a, in_slice b, \
                           size_t n)                                                       \
    {                                                                                      \
        return checked_map(vector, what, out, a, b, b, 0, 0, n);                           \
    }
BINARY(add, ADD)
BINARY(subtract, SUBTRACT)
BINARY(multiply, MULTIPLY)
BINARY(divide, DIVIDE)
BINARY(minimum, MINIMUM)
BINARY(maximum, MAXIMUM)

tp_status PUBLIC(add_product)(const tp_vector *vector, out_slice out, in_slice a, in_slice b,
                              in_slice addend, size_t n)
{
    return checked_map(vector, ADD_PRODUCT, out, a, b, addend, 0, 0, n);
}

tp_status PUBLIC(fill)(const tp_vector *vector, out_slice out, sample value, size_t n)
{
    const in_slice unused = as_input(out);
    return checked_map(vector, FILL, out, unused, unused, unused, value, 0, n);
}

tp_status PUBLIC(clear)(const tp_vector *vector, out_slice out, size_t n)
{
    return PUBLIC(fill)(vector, out, 0, n);
}

tp_status PUBLIC(gain)(const tp_vector *vector, out_slice out, in_slice in, sample gain, size_t n)
{
    REQUIRE(__builtin_isfinite(gain), TP_ERROR_ARGUMENT);
    return checked_map(vector, GAIN, out, in, in, in, gain, 0, n);
}

tp_status PUBLIC(offset)(const tp_vector *vector, out_slice out, in_slice in, sample offset,
                         size_t n)
{
    REQUIRE(__builtin_isfinite(offset), TP_ERROR_ARGUMENT);
    return checked_map(vector, OFFSET, out, in, in, in, offset, 0, n);
}

tp_status PUBLIC(clip)(const tp_vector *vector, out_slice out, in_slice in, sample low, sample high,
                       size_t n)
{
    REQUIRE(__builtin_isfinite(low) && __builtin_isfinite(high) && low <= high, TP_ERROR_ARGUMENT);
    return checked_map(vector, CLIP, out, in, in, in, low, high, n);
}

tp_status PUBLIC(from_i32)(const tp_vector *vector, out_slice out, tp_in_i32_slice in, sample scale,
                           size_t n)
{
    REQUIRE(__builtin_isfinite(scale), TP_ERROR_ARGUMENT);
    CHECK_COUNT(vector, n);
    CHECK_SLICE(out, n);
    CHECK_SLICE(in, n);
    REQUIRE(are_apart(out.data, n * sizeof(sample), in.data, n * sizeof(int32_t)),
            TP_ERROR_ARGUMENT);
    CALL_ON(vector->backend_, convert, out.data, in.data, scale, n);
    return TP_OK;
}

ALWAYS_INLINE tp_status checked_reduce(const tp_vector *vector, reduction what, sample *result,
                                       in_slice a, in_slice b, size_t n)
{
    REQUIRE(result, TP_ERROR_ARGUMENT);
    CHECK(check_count(vector, n));
    const bool is_extreme = what == SMALLEST || what == LARGEST;
    if (n == 0) {
        REQUIRE(!is_extreme, TP_ERROR_SIZE);
        *result = 0;
        return TP_OK;
    }
    CHECK_SLICE(a, n);
    CHECK_SLICE(b, n);
    const sample start = is_extreme ? a.data[0] : 0;
    *result = CALL_ON(vector->backend_, reduce, what, start, a.data, b.data, n);
    return TP_OK;
}

#define REDUCTION(name, what)                                                              \
    tp_status PUBLIC(name)(const tp_vector *vector, sample *result, in_slice in, size_t n) \
    {                                                                                      \
        return checked_reduce(vector, what, result, in, in, n);                            \
    }
REDUCTION(sum, SUM)
REDUCTION(wide_sum, WIDE_SUM)
REDUCTION(smallest, SMALLEST)
REDUCTION(largest, LARGEST)

tp_status PUBLIC(dot)(const tp_vector *vector, sample *result, in_slice a, in_slice b, size_t n)
{
    return checked_reduce(vector, DOT, result, a, b, n);
}

tp_status PUBLIC(wide_dot)(const tp_vector *vector, sample *result, in_slice a, in_slice b,
                           size_t n)
{
    return checked_reduce(vector, WIDE_DOT, result, a, b, n);
}

ALWAYS_INLINE tp_status check_stereo(in_slice stereo, in_slice left, in_slice right, size_t n)
{
    CHECK_SLICE(stereo, 2 * n);
    CHECK_SLICE(left, n);
    CHECK_SLICE(right, n);
    const size_t bytes = n * sizeof(sample);
    REQUIRE(are_apart(stereo.data, 2 * bytes, left.data, bytes), TP_ERROR_ARGUMENT);
    REQUIRE(are_apart(stereo.data, 2 * bytes, right.data, bytes), TP_ERROR_ARGUMENT);
    return TP_OK;
}

tp_status PUBLIC(interleave)(const tp_vector *vector, out_slice stereo, in_slice left,
                             in_slice right, size_t n)
{
    CHECK_COUNT(vector, n);
    CHECK(check_stereo(as_input(stereo), left, right, n));
    CALL_ON(vector->backend_, interleave, stereo.data, left.data, right.data, n);
    return TP_OK;
}

tp_status PUBLIC(deinterleave)(const tp_vector *vector, out_slice left, out_slice right,
                               in_slice stereo, size_t n)
{
    CHECK_COUNT(vector, n);
    CHECK(check_stereo(stereo, as_input(left), as_input(right), n));
    const size_t bytes = n * sizeof(sample);
    REQUIRE(are_apart(left.data, bytes, right.data, bytes), TP_ERROR_ARGUMENT);
    CALL_ON(vector->backend_, deinterleave, left.data, right.data, stereo.data, n);
    return TP_OK;
}

/* Without `inputs`, each output is its own input. */
static tp_status scale_channels(const tp_vector *vector, const out_slice *outputs,
                                const in_slice *inputs, size_t count, in_slice gains, size_t n)
{
    REQUIRE(count > 0 && count <= TP_VECTOR_MAX_CHANNELS && count == gains.length, TP_ERROR_SIZE);
    REQUIRE(outputs && gains.data, TP_ERROR_ARGUMENT);
    for (size_t i = 0; i < count; i++)
        REQUIRE(__builtin_isfinite(gains.data[i]), TP_ERROR_ARGUMENT);
    CHECK_COUNT(vector, n);
    for (size_t i = 0; i < count; i++) {
        CHECK_SLICE(outputs[i], n);
        REQUIRE(are_apart(outputs[i].data, n * sizeof(sample), gains.data, count * sizeof(sample)),
                TP_ERROR_ARGUMENT);
        if (inputs)
            CHECK(check_input(outputs[i].data, inputs[i], n));
    }
    for (size_t i = 0; i < count; i++) {
        const sample *const in = inputs ? inputs[i].data : outputs[i].data;
        CALL_ON(vector->backend_, map, GAIN, outputs[i].data, in, in, in, n, gains.data[i], 0);
    }
    return TP_OK;
}

tp_status PUBLIC(gain_planar)(const tp_vector *vector, const out_slice *outputs,
                              size_t output_count, const in_slice *inputs, size_t input_count,
                              in_slice gains, size_t n)
{
    REQUIRE(input_count == output_count, TP_ERROR_SIZE);
    REQUIRE(inputs || input_count == 0, TP_ERROR_ARGUMENT);
    return scale_channels(vector, outputs, inputs, output_count, gains, n);
}

tp_status PUBLIC(gain_planar_in_place)(const tp_vector *vector, const out_slice *channels,
                                       size_t channel_count, in_slice gains, size_t n)
{
    return scale_channels(vector, channels, NULL, channel_count, gains, n);
}
