#include "simd/kernels.h"

#if KNTI_HAVE_X86 && defined(_MSC_VER)
#include <intrin.h>

// Whether the processor has the features in leaf 7's EBX, and the system saves those register sets.
static bool dispatch_x86_has(unsigned features, unsigned registers) {
    int leaf[4];
    __cpuid(leaf, 0);
    if (leaf[0] < 7)
        return false;
    __cpuid(leaf, 1);
    if (!(leaf[2] >> 27 & 1) || (_xgetbv(0) & registers) != registers)
        return false;
    __cpuidex(leaf, 7, 0);
    return ((unsigned)leaf[1] & features) == features;
}
#define DISPATCH_HAS_AVX2 dispatch_x86_has(1u << 5, 0x06)
#define DISPATCH_HAS_AVX512 dispatch_x86_has(3u << 16, 0xe6)
#elif KNTI_HAVE_X86 && defined(__GNUC__)
// The compiler's runtime asks the processor once, so the library needs no global of its own.
#define DISPATCH_HAS_AVX2 __builtin_cpu_supports("avx2")
#define DISPATCH_HAS_AVX512 (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
#else
#define DISPATCH_HAS_AVX2 false
#define DISPATCH_HAS_AVX512 false
#endif

knt_isa knt_isa_best(void) {
#if KNTI_HAVE_X86
    if (DISPATCH_HAS_AVX512)
        return KNT_ISA_AVX512;
    return DISPATCH_HAS_AVX2 ? KNT_ISA_AVX2 : KNT_ISA_SSE2;
#elif KNTI_HAVE_NEON
    return KNT_ISA_NEON;
#elif KNTI_HAVE_WASM
    return KNT_ISA_WASM;
#else
    return KNT_ISA_SCALAR;
#endif
}

const knti_kernels *knti_kernels_for(knt_isa isa) {
    switch (isa == KNT_ISA_BEST ? knt_isa_best() : isa) {
    case KNT_ISA_SCALAR:
        return knti_kernels_scalar();
#if KNTI_HAVE_X86
    case KNT_ISA_SSE2:
        return knti_kernels_sse2();
    case KNT_ISA_AVX2:
        return DISPATCH_HAS_AVX2 ? knti_kernels_avx2() : NULL;
    case KNT_ISA_AVX512:
        return DISPATCH_HAS_AVX512 ? knti_kernels_avx512() : NULL;
#elif KNTI_HAVE_NEON
    case KNT_ISA_NEON:
        return knti_kernels_neon();
#elif KNTI_HAVE_WASM
    case KNT_ISA_WASM:
        return knti_kernels_wasm();
#endif
    default:
        return NULL;
    }
}

bool knt_isa_is_supported(knt_isa isa) {
    return knti_kernels_for(isa) != NULL;
}

const char *knt_isa_name(knt_isa isa) {
    static const char names[][8] = {"best", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"};
    return (size_t)isa < sizeof names / sizeof *names ? names[isa] : NULL;
}
