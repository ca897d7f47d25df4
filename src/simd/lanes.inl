// What the animation kernels share: records to lanes and back, and short vectors that span several wides.

// Lane i of parts[c] becomes records[i][offset + c].
KNTI_INLINE void wide_gather_lanes(const float *const records[WIDE_LANES], size_t offset, wide parts[4]) {
    KNTI_UNROLL
    for (size_t k = 0; k < 4; k++) {
        const float *quads[WIDE_QUADS];
        KNTI_UNROLL
        for (size_t q = 0; q < WIDE_QUADS; q++)
            quads[q] = records[4 * q + k] + offset;
        parts[k] = wide_gather_quads(quads);
    }
    wide_transpose(parts);
}

// The reverse.
KNTI_INLINE void wide_scatter_lanes(float *const records[WIDE_LANES], const wide parts[4]) {
    wide v[4] = {parts[0], parts[1], parts[2], parts[3]};
    wide_transpose(v);
    KNTI_UNROLL
    for (size_t k = 0; k < 4; k++) {
        float *quads[WIDE_QUADS];
        KNTI_UNROLL
        for (size_t q = 0; q < WIDE_QUADS; q++)
            quads[q] = records[4 * q + k];
        wide_scatter_quads(quads, v[k]);
    }
}

// The same, to records that lie `stride` floats apart.
KNTI_INLINE void wide_store_spaced(float *first, size_t stride, const wide parts[4]) {
    float *records[WIDE_LANES];
    KNTI_UNROLL
    for (size_t i = 0; i < WIDE_LANES; i++)
        records[i] = first + i * stride;
    wide_scatter_lanes(records, parts);
}

// `count` rows of a block, from one lane on.
KNTI_INLINE void wide_load_block(const float *first, size_t count, wide *parts) {
    KNTI_UNROLL
    for (size_t i = 0; i < count; i++)
        parts[i] = wide_load(first + i * KNTI_LANES);
}

KNTI_INLINE void wide_store_block(float *first, size_t count, const wide *parts) {
    KNTI_UNROLL
    for (size_t i = 0; i < count; i++)
        wide_store(first + i * KNTI_LANES, parts[i]);
}

// a * b + c, rounded twice.
KNTI_INLINE wide wide_mul_add(wide a, wide b, wide c) {
    return wide_add(wide_mul(a, b), c);
}

KNTI_INLINE wide wide_dot3(const wide a[3], const wide b[3]) {
    return wide_mul_add(a[2], b[2], wide_mul_add(a[1], b[1], wide_mul(a[0], b[0])));
}

KNTI_INLINE wide wide_dot4(const wide a[4], const wide b[4]) {
    return wide_add(wide_mul_add(a[1], b[1], wide_mul(a[0], b[0])),
                    wide_mul_add(a[3], b[3], wide_mul(a[2], b[2])));
}

KNTI_INLINE void wide_cross(const wide a[3], const wide b[3], wide out[3]) {
    out[0] = wide_sub(wide_mul(a[1], b[2]), wide_mul(a[2], b[1]));
    out[1] = wide_sub(wide_mul(a[2], b[0]), wide_mul(a[0], b[2]));
    out[2] = wide_sub(wide_mul(a[0], b[1]), wide_mul(a[1], b[0]));
}

// Like a tree's setters, this leaves alone a quaternion that is already of unit length to a few ulp.
KNTI_INLINE void wide_normalize_quat(wide q[4]) {
    wide one = wide_splat(1);
    wide squared = wide_dot4(q, q);
    wide error = wide_sub(squared, one);
    wide_mask off = wide_less(wide_splat(KNTI_UNIT_SLACK), wide_flip(error, error));
    wide factor = wide_select(off, wide_div(one, wide_sqrt(squared)), one);
    KNTI_UNROLL
    for (size_t i = 0; i < 4; i++)
        q[i] = wide_mul(q[i], factor);
}
