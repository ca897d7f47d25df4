// All kernels, compiled once for each instruction set after its wide_*.h.

#define WIDE_QUADS (WIDE_LANES / 4)
#define WIDE_ALL ((1u << WIDE_LANES) - 1u)

#include "simd/update.inl"

static const knti_kernels wide_kernels = {
    .update_blocks = wide_update_blocks,
    .update_list = wide_update_list,
};
