// Quaternions in double precision, for work of several steps that should be rounded only once.
#ifndef KNTI_DQUAT_H
#define KNTI_DQUAT_H

#include "math/dvec3.h"

#include <kinetree/quat.h>

// Directions whose angle has a smaller sine than this differ by no more than float rounding.
#define KNTI_PARALLEL_SINE 4e-7

typedef struct knti_dquat {
    knt_dvec3 v;
    double w;
} knti_dquat;

static inline knti_dquat knti_dquat_from(knt_quat q) {
    return (knti_dquat){{(double)q.x, (double)q.y, (double)q.z}, (double)q.w};
}

static inline knti_dquat knti_dquat_inverse(knti_dquat q) {
    return (knti_dquat){{-q.v.x, -q.v.y, -q.v.z}, q.w};
}

static inline knti_dquat knti_dquat_mul(knti_dquat a, knti_dquat b) {
    knt_dvec3 mixed = knti_dvec3_add(knti_dvec3_scale(b.v, a.w), knti_dvec3_scale(a.v, b.w));
    return (knti_dquat){knti_dvec3_add(mixed, knti_dvec3_cross(a.v, b.v)),
                        a.w * b.w - knti_dvec3_dot(a.v, b.v)};
}

// Normalizes and rounds. Zero gives the identity.
knt_quat knti_dquat_round(knti_dquat q);

// A turn about a unit axis.
knti_dquat knti_dquat_turn(knt_dvec3 axis, double angle);

// knt_quat_from_to, for unit directions.
knti_dquat knti_dquat_from_to(knt_dvec3 from, knt_dvec3 to, knt_dvec3 fallback_axis);

// `v` turned by `q`, which may have any length but zero.
knt_dvec3 knti_dquat_rotate(knti_dquat q, knt_dvec3 v);

// Whether the part of `v` perpendicular to `unit` is only rounding error.
static inline bool knti_lies_along(knt_dvec3 v, knt_dvec3 unit) {
    knt_dvec3 across = knti_dvec3_reject(v, unit);
    return knti_dvec3_dot(across, across) <= KNTI_PARALLEL_SINE * KNTI_PARALLEL_SINE * knti_dvec3_dot(v, v);
}

// The direction of that part, or zero if it is only rounding error.
static inline knt_dvec3 knti_direction_across(knt_dvec3 v, knt_dvec3 unit) {
    return knti_lies_along(v, unit) ? (knt_dvec3){0, 0, 0} : knti_dvec3_normalize(knti_dvec3_reject(v, unit));
}

// Turns unit `from` onto unit `to`, and rolls about it to bring `from_up` as near as it can come to `to_up`.
// There is no roll if either up lies along its direction. The result is not of unit length.
knti_dquat knti_dquat_align(knt_dvec3 from, knt_dvec3 from_up, knt_dvec3 to, knt_dvec3 to_up);

#endif
