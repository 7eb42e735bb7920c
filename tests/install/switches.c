/* The rows of "Known switches" in docs/existing-libraries.md that examples/libraries lacks. The
 * tests of the suite `row` follow the table, and those of `mind` show why it says what it does. */
#define XXH_DISPATCH_DISABLE_REPLACE
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <libdeflate.h>
#include <openssl/sha.h>
#include <pixman.h>
#include <sleef.h>
#include <sodium.h>
#include <tierparity/parity.h>
#include <volk/volk.h>
#include <xxh_x86dispatch.h>

#define BYTES(data, n)                     \
    TP_LENGTH(n, .min = 512, .max = 4096); \
    TP_IN(uint8_t, data, n)

static const tp_route volk[] = {{.tier = "scalar", .env = "VOLK_GENERIC=1"}, {.tier = "sse2"}, {0}};

ParityTest(row, volk, .via = volk)
{
    TP_LENGTH(n, .min = 16, .max = 256);
    TP_INOUT(uint32_t, words, n);
    volk_32u_byteswap(words, (unsigned)n);
}

static const tp_route jpeg[] = {{.tier = "scalar", .env = "JSIMD_FORCENONE=1"},
                                {.tier = "sse2", .env = "JSIMD_FORCESSE2=1"},
                                {.tier = "avx2"},
                                {0}};

ParityTest(row, jpeg, .via = jpeg)
{
    TP_IN(uint8_t, pixels, 64, .padding = 32);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
    unsigned char *file = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &file, &size);
    encoder.image_width = encoder.image_height = 8;
    encoder.input_components = 1;
    encoder.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&encoder);
    jpeg_start_compress(&encoder, TRUE);
    for (size_t row = 0; row < 8; row++)
        jpeg_write_scanlines(&encoder, (JSAMPROW[]){(JSAMPROW)pixels + 8 * row}, 1);
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    TP_RESULT_ARRAY(file, size);
    free(file);
}

static void blend(void)
{
    TP_LENGTH(n, .min = 16, .max = 256);
    TP_IN(uint32_t, source, n);
    TP_INOUT(uint32_t, target, n);
    const int width = (int)n;
    pixman_image_t *const from =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, width, 1, (uint32_t *)source, 4 * width);
    pixman_image_t *const to =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, width, 1, target, 4 * width);
    pixman_image_composite32(PIXMAN_OP_ADD, from, NULL, to, 0, 0, 0, 0, 0, 0, width, 1);
    pixman_image_unref(from);
    pixman_image_unref(to);
}

static const tp_route pixman[] = {
    {.tier = "scalar", .env = "PIXMAN_DISABLE='mmx sse2 ssse3'"}, {.tier = "sse2"}, {0}};

ParityTest(row, pixman, .via = pixman)
{
    blend();
}

static const tp_route pixman_mmx[] = {{.tier = "scalar", .env = "PIXMAN_DISABLE='mmx sse2 ssse3'"},
                                      {.tier = "sse2", .env = "PIXMAN_DISABLE='sse2 ssse3'"},
                                      {0}};

ParityTest(mind, pixman_has_mmx, .via = pixman_mmx)
{
    blend();
}

static const tp_route openssl[] = {
    {.tier = "scalar", .env = "OPENSSL_ia32cap=0:0"}, {.tier = "avx2"}, {0}};

ParityTest(row, openssl, .via = openssl)
{
    BYTES(data, n);
    TP_OUT(uint8_t, digest, SHA_DIGEST_LENGTH);
    SHA1(data, n, digest);
}

ParityTest(row, libdeflate, .via = tp_via_cpuid, .tiers = "avx2")
{
    BYTES(data, n);
    TP_RESULT(libdeflate_adler32(1, data, n));
}

ParityTest(row, xxhash, .via = tp_via_cpuid, .tiers = "avx2")
{
    BYTES(data, n);
    TP_RESULT(XXH3_64bits_dispatch(data, n));
}

ParityTest(mind, xxhash_does_not_dispatch, .via = tp_via_cpuid, .tiers = "avx2")
{
    BYTES(data, n);
    TP_RESULT(XXH3_64bits(data, n));
}

static void start_sodium(void)
{
    tp_assert(sodium_init() >= 0);
}

ParityTest(row, libsodium, .via = tp_via_cpuid, .tiers = "avx2", .init = start_sodium)
{
    BYTES(data, n);
    TP_OUT(uint8_t, digest, crypto_generichash_BYTES);
    crypto_generichash(digest, crypto_generichash_BYTES, data, n, NULL, 0);
}

ParityTest(row, sleef, .via = tp_via_cpuid, .tiers = "avx2", .ulp = 2)
{
    TP_VALUE(float, x, .min = -80, .max = 80);
    TP_RESULT(Sleef_expf4_u10(_mm_set1_ps(x))[0]);
}
