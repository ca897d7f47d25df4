// The build puts this before every source of the libraries. Where the processor has fused multiply-add, gcc
// 12's vectoriser uses it for code shaped like a complex product, even under -ffp-contract=off.
#ifndef KNTI_UNFUSED_H
#define KNTI_UNFUSED_H

#if defined(__GNUC__) && !defined(__clang__)
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX)
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif
#endif

#endif
