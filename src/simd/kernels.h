// The table of vector kernels, which each instruction set fills from the same source.
#ifndef KNTI_KERNELS_H
#define KNTI_KERNELS_H

#include <kinetree/isa.h>

#include "base/compiler.h"
#include "simd/rows.h"

// Everything that the kernels include comes in here, ahead of any target pragma.
#include <math.h>
#include <string.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define KNTI_HAVE_X86 1
#else
#define KNTI_HAVE_X86 0
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define KNTI_HAVE_NEON 1
#else
#define KNTI_HAVE_NEON 0
#endif

#if defined(__wasm_simd128__)
#define KNTI_HAVE_WASM 1
#else
#define KNTI_HAVE_WASM 0
#endif

typedef struct knti_kernels {
    // Computes whole blocks of world matrices from `*next` up to `end`, or to the block that stops
    // it, which `*next` then names. `share` is NULL when no other thread is at work.
    knti_stop (*update_blocks)(const knti_rows *rows, const knti_share *share, uint32_t end, uint32_t *next);
    // Computes the listed rows, parents first, up to the first exotic one. Returns how many it did.
    uint32_t (*update_list)(const knti_rows *rows, const uint32_t *list, uint32_t count);
} knti_kernels;

// The kernels of `isa`, which may be KNT_ISA_BEST; NULL if it is not supported.
const knti_kernels *knti_kernels_for(knt_isa isa);

const knti_kernels *knti_kernels_scalar(void);
const knti_kernels *knti_kernels_sse2(void);
const knti_kernels *knti_kernels_avx2(void);
const knti_kernels *knti_kernels_avx512(void);
const knti_kernels *knti_kernels_neon(void);
const knti_kernels *knti_kernels_wasm(void);

#endif
