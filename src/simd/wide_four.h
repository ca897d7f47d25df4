// The rest of the wide type for instruction sets of four lanes, where a wide is a quad.

typedef wide quad;

KNTI_INLINE quad quad_load(const void *from) {
    return wide_load(from);
}

KNTI_INLINE void quad_store(void *to, quad v) {
    wide_store(to, v);
}

KNTI_INLINE quad quad_add(quad a, quad b) {
    return wide_add(a, b);
}

KNTI_INLINE quad quad_splat(float value) {
    return wide_splat(value);
}

KNTI_INLINE quad quad_sub(quad a, quad b) {
    return wide_sub(a, b);
}

KNTI_INLINE quad quad_mul(quad a, quad b) {
    return wide_mul(a, b);
}

// One quad from each of the WIDE_LANES / 4 addresses, and back.
KNTI_INLINE wide wide_gather_quads(const float *const from[]) {
    return wide_load(from[0]);
}

KNTI_INLINE void wide_scatter_quads(float *const to[], wide v) {
    wide_store(to[0], v);
}

// Row r of a 3x4 matrix from each of the WIDE_LANES / 4 addresses, as the quads of rows[r].
KNTI_INLINE void wide_gather_rows(const float *const from[], wide rows[3]) {
    for (int r = 0; r < 3; r++)
        rows[r] = wide_load(from[0] + 4 * r);
}

// The reverse, to matrices that follow each other in memory.
KNTI_INLINE void wide_store_rows(float *to, const wide rows[3]) {
    for (int r = 0; r < 3; r++)
        wide_store(to + 4 * r, rows[r]);
}

// Transposes the square of quads that WIDE_LANES / 4 values make.
KNTI_INLINE void wide_transpose_quads(wide v[]) {
    (void)v;
}

// Stores x, y and z of each lane in turn, with no gaps.
KNTI_INLINE void wide_store_triples(float *to, const wide xyz[3]) {
    wide v[4] = {xyz[0], xyz[1], xyz[2], xyz[2]};
    wide_transpose(v);
    for (int i = 0; i < 3; i++)
        wide_store(to + 3 * i, v[i]);
    memcpy(to + 9, &v[3], 3 * sizeof(float));
}
