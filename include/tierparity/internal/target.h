/* What TP_TARGET says to the compiler for each tier. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_TARGET_H
#define TIERPARITY_INTERNAL_TARGET_H

#define TPI_FEATURES_sse2 "sse2"
#define TPI_FEATURES_ssse3 "ssse3"
#define TPI_FEATURES_sse4 "sse4.2,popcnt"
#define TPI_FEATURES_avx "avx,popcnt"
#define TPI_FEATURES_avx2 "avx2,fma,bmi,bmi2,f16c,lzcnt,movbe,popcnt"
#define TPI_FEATURES_avx512 TPI_FEATURES_avx2 ",avx512f,avx512cd,avx512bw,avx512dq,avx512vl"
#define TPI_FEATURES_avx512icl                                                       \
    TPI_FEATURES_avx512 ",avx512ifma,avx512vbmi,avx512vbmi2,avx512vnni,avx512bitalg" \
                        ",avx512vpopcntdq,gfni,vaes,vpclmulqdq"

/* With gcc, a bare "+dotprod" adds to the command line's features, but the intrinsics also demand
 * Armv8.2. Naming that version forgets the command line, and a function cannot then inline one that
 * was compiled for it. So the version is named only if it may be lower, and the extensions that the
 * command line may have had follow it. No macro tells 8.2 from 8.1, except by what came with it. */
#if defined __clang__
#define TPI_ARM_FEATURES(features) features
#elif defined __ARM_FEATURE_JCVT ||                                                    \
    (defined __ARM_FEATURE_QRDMX &&                                                    \
     (defined __ARM_FEATURE_FP16_SCALAR_ARITHMETIC || defined __ARM_FEATURE_DOTPROD || \
      defined __ARM_FEATURE_MATMUL_INT8 || defined __ARM_FEATURE_BF16 ||               \
      defined __ARM_FEATURE_SHA3 || defined __ARM_FEATURE_SM4))
#define TPI_ARM_FEATURES(features) "+" features
#else
#if defined __ARM_FEATURE_CRYPTO
#define TPI_ARM_CRYPTO "+crypto"
#else
#define TPI_ARM_CRYPTO ""
#endif
#if defined __ARM_FEATURE_AES
#define TPI_ARM_AES "+aes"
#else
#define TPI_ARM_AES ""
#endif
#if defined __ARM_FEATURE_SHA2
#define TPI_ARM_SHA2 "+sha2"
#else
#define TPI_ARM_SHA2 ""
#endif
#if defined __ARM_FEATURE_FP16_SCALAR_ARITHMETIC
#define TPI_ARM_FP16 "+fp16"
#else
#define TPI_ARM_FP16 ""
#endif
#if defined __ARM_FEATURE_DOTPROD
#define TPI_ARM_DOTPROD "+dotprod"
#else
#define TPI_ARM_DOTPROD ""
#endif
#if defined __ARM_FEATURE_SVE
#define TPI_ARM_SVE "+sve"
#else
#define TPI_ARM_SVE ""
#endif
#if defined __ARM_FEATURE_SVE2
#define TPI_ARM_SVE2 "+sve2"
#else
#define TPI_ARM_SVE2 ""
#endif
/* gcc has a macro for this one from the version in which it first uses its instructions. */
#if defined __ARM_FEATURE_RCPC || __GNUC__ < 13
#define TPI_ARM_RCPC "+rcpc"
#else
#define TPI_ARM_RCPC ""
#endif
/* gcc generates no code for the first two, and has no macros for them. */
#define TPI_ARM_FEATURES(features)                                                     \
    "arch=armv8.2-a+profile+ssbs" TPI_ARM_CRYPTO TPI_ARM_AES TPI_ARM_SHA2 TPI_ARM_FP16 \
        TPI_ARM_DOTPROD TPI_ARM_SVE TPI_ARM_SVE2 TPI_ARM_RCPC "+" features
#endif

#ifdef __clang__
#define TPI_FEATURES_neon "neon"
#define TPI_FEATURES_i8mm "dotprod,i8mm"
#else
#define TPI_FEATURES_neon "+simd"
#define TPI_FEATURES_i8mm TPI_ARM_FEATURES("dotprod+i8mm")
#endif
#define TPI_FEATURES_dotprod TPI_ARM_FEATURES("dotprod")
#define TPI_FEATURES_sve TPI_ARM_FEATURES("sve")
#define TPI_FEATURES_sve2 TPI_ARM_FEATURES("sve2")

#define TPI_FEATURES_rvv "arch=+v"
#ifdef __clang__
#define TPI_CAN_TARGET_RVV (__clang_major__ >= 18)
#else
#define TPI_CAN_TARGET_RVV (__GNUC__ >= 14)
#endif

#endif
