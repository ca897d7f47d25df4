// The build puts this before every source of the libraries. gcc 12's vectoriser skips roundings in two ways,
// and either would change the bits of a result.
#ifndef KNTI_ROUNDING_H
#define KNTI_ROUNDING_H

#if defined(__GNUC__) && !defined(__clang__)

// It turns a pair of conversions from double to float and back into a plain copy.
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize")

// It fuses the multiplies and adds of code shaped like a complex product, even under -ffp-contract=off.
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX)
#pragma GCC optimize("no-tree-loop-vectorize")
#endif

#endif

#endif
