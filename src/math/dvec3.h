// Double-precision vectors, for the steps whose float result should be right to the last place.
#ifndef KNTI_DVEC3_H
#define KNTI_DVEC3_H

#include <kinetree/vec3.h>

static inline knt_dvec3 knti_dvec3_from(knt_vec3 v) {
    return (knt_dvec3){(double)v.x, (double)v.y, (double)v.z};
}

static inline knt_vec3 knti_dvec3_round(knt_dvec3 v) {
    return (knt_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline knt_dvec3 knti_dvec3_add(knt_dvec3 a, knt_dvec3 b) {
    return (knt_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline knt_dvec3 knti_dvec3_sub(knt_dvec3 a, knt_dvec3 b) {
    return (knt_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline knt_dvec3 knti_dvec3_scale(knt_dvec3 v, double factor) {
    return (knt_dvec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline knt_dvec3 knti_dvec3_mul(knt_dvec3 a, knt_dvec3 b) {
    return (knt_dvec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline double knti_dvec3_dot(knt_dvec3 a, knt_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline knt_dvec3 knti_dvec3_cross(knt_dvec3 a, knt_dvec3 b) {
    return (knt_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double knti_dvec3_length(knt_dvec3 v) {
    return sqrt(knti_dvec3_dot(v, v));
}

// Zero stays zero.
static inline knt_dvec3 knti_dvec3_normalize(knt_dvec3 v) {
    double length = knti_dvec3_length(v);
    return length > 0.0 ? knti_dvec3_scale(v, 1.0 / length) : v;
}

// The part of `v` that is perpendicular to the unit vector `unit`.
static inline knt_dvec3 knti_dvec3_reject(knt_dvec3 v, knt_dvec3 unit) {
    return knti_dvec3_sub(v, knti_dvec3_scale(unit, knti_dvec3_dot(v, unit)));
}

static inline bool knti_dvec3_is_zero(knt_dvec3 v) {
    return v.x == 0.0 && v.y == 0.0 && v.z == 0.0;
}

#endif
