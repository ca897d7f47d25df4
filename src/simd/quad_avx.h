// The quad type beside the wide types of AVX2 and AVX-512.

typedef __m128 quad;

KNTI_INLINE quad quad_load(const void *from) {
    return _mm_loadu_ps((const float *)from);
}

KNTI_INLINE void quad_store(void *to, quad v) {
    _mm_storeu_ps((float *)to, v);
}

KNTI_INLINE quad quad_add(quad a, quad b) {
    return _mm_add_ps(a, b);
}

KNTI_INLINE quad quad_mul(quad a, quad b) {
    return _mm_mul_ps(a, b);
}

KNTI_INLINE quad quad_sub(quad a, quad b) {
    return _mm_sub_ps(a, b);
}

KNTI_INLINE quad quad_splat(float value) {
    return _mm_set1_ps(value);
}

KNTI_INLINE quad quad_turn(quad v) {
    return _mm_shuffle_ps(v, v, 0xc9);
}

KNTI_INLINE quad quad_pick(quad x, quad y, quad z, quad w) {
    return _mm_blend_ps(_mm_blend_ps(x, y, 2), _mm_blend_ps(z, w, 8), 12);
}

KNTI_INLINE void quad_spread(quad v, quad out[3]) {
    out[0] = _mm_permute_ps(v, 0x00);
    out[1] = _mm_permute_ps(v, 0x55);
    out[2] = _mm_permute_ps(v, 0xaa);
}

KNTI_INLINE quad quad_add_w(quad a, quad b) {
    // Adding -0 leaves every value as it is.
    return _mm_add_ps(a, _mm_blend_ps(_mm_set1_ps(-0.0f), b, 8));
}
