#include "math/dquat.h"

#include "math/trig.h"

knt_quat knti_dquat_round(knti_dquat q) {
    double length = sqrt(knti_dvec3_dot(q.v, q.v) + q.w * q.w);
    if (length == 0.0) {
        return knt_quat_identity();
    }
    double factor = 1.0 / length;
    knt_vec3 v = knti_dvec3_round(knti_dvec3_scale(q.v, factor));
    // Adding zero turns -0 into 0.
    return (knt_quat){v.x + 0.0f, v.y + 0.0f, v.z + 0.0f, (float)(q.w * factor) + 0.0f};
}

knti_dquat knti_dquat_turn(knt_dvec3 axis, double angle) {
    knti_sincos half = knti_sincos_of(angle * 0.5);
    return (knti_dquat){knti_dvec3_scale(axis, half.sin), half.cos};
}

knt_dvec3 knti_dquat_rotate(knti_dquat q, knt_dvec3 v) {
    knt_dvec3 twice =
        knti_dvec3_scale(knti_dvec3_cross(q.v, v), 2.0 / (knti_dvec3_dot(q.v, q.v) + q.w * q.w));
    return knti_dvec3_add(v, knti_dvec3_add(knti_dvec3_scale(twice, q.w), knti_dvec3_cross(q.v, twice)));
}

knti_dquat knti_dquat_from_to(knt_dvec3 from, knt_dvec3 to, knt_dvec3 fallback_axis) {
    knt_dvec3 sum = knti_dvec3_add(from, to);
    if (knti_dvec3_dot(sum, sum) >= KNTI_PARALLEL_SINE * KNTI_PARALLEL_SINE) {
        // Through the halfway direction, which stays accurate for nearly opposite vectors; 1 + dot does not.
        knt_dvec3 halfway = knti_dvec3_normalize(sum);
        return (knti_dquat){knti_dvec3_cross(from, halfway), knti_dvec3_dot(from, halfway)};
    }
    knt_dvec3 axis = knti_direction_across(fallback_axis, from);
    if (knti_dvec3_is_zero(axis)) {
        axis = knti_dvec3_from(knt_vec3_perpendicular(knti_dvec3_round(from)));
    }
    return (knti_dquat){axis, 0.0};
}

knti_dquat knti_dquat_align(knt_dvec3 from, knt_dvec3 from_up, knt_dvec3 to, knt_dvec3 to_up) {
    knti_dquat swing = knti_dquat_from_to(from, to, from_up);
    knt_dvec3 present = knti_direction_across(knti_dquat_rotate(swing, from_up), to);
    knt_dvec3 wanted = knti_direction_across(to_up, to);
    if (knti_dvec3_is_zero(present) || knti_dvec3_is_zero(wanted)) {
        return swing;
    }
    // The tangent of half the roll is both sin / (1 + cos) and (1 - cos) / sin. One of them does not cancel.
    double sine = knti_dvec3_dot(knti_dvec3_cross(present, wanted), to),
           cosine = knti_dvec3_dot(present, wanted);
    knti_dquat roll = cosine >= 0.0
                          ? (knti_dquat){knti_dvec3_scale(to, sine), 1.0 + cosine}
                          : (knti_dquat){knti_dvec3_scale(to, copysign(1.0 - cosine, sine)), fabs(sine)};
    return knti_dquat_mul(roll, swing);
}
