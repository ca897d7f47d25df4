/// @file
/// Instruction sets. Every one gives the same bits, so the choice only changes speed.
#ifndef KINETREE_ISA_H
#define KINETREE_ISA_H

#include <kinetree/base.h>

KNT_BEGIN_DECLS

/// An instruction set that the vector kernels are built for.
typedef enum knt_isa {
    KNT_ISA_BEST = 0, ///< The fastest that this processor runs.
    KNT_ISA_SCALAR,
    KNT_ISA_SSE2,
    KNT_ISA_AVX2,
    KNT_ISA_AVX512,
    KNT_ISA_NEON,
    KNT_ISA_WASM
} knt_isa;

/// What KNT_ISA_BEST stands for here.
KNT_API knt_isa knt_isa_best(void);

/// Whether this build and this processor can run `isa`.
KNT_API bool knt_isa_is_supported(knt_isa isa);

/// "best", "scalar", "sse2", "avx2", "avx512", "neon" or "wasm"; NULL past the last, which ends a loop.
KNT_API const char *knt_isa_name(knt_isa isa);

KNT_END_DECLS

#endif
