#include "math/dquat.h"
#include "math/plane.h"
#include "math/trig.h"

static knt_dvec3 plane_to_space(knt_vec2 v) {
    return knti_dvec3_from(knti_plane_lift(v, 0));
}

static double angle_between_vectors(knt_dvec3 a, knt_dvec3 b) {
    // Adding zero turns a dot product of -0, which would mean a half turn, into 0.
    return knti_atan2(knti_dvec3_length(knti_dvec3_cross(a, b)), knti_dvec3_dot(a, b) + 0.0);
}

static knt_vec3 slerp_vectors(knt_vec3 a, knt_vec3 b, float t, knt_vec3 axis_if_opposite) {
    knt_dvec3 from = knti_dvec3_from(a);
    knt_dvec3 to = knti_dvec3_from(b);
    if (t == 0.0f || t == 1.0f || knti_dvec3_is_zero(from) || knti_dvec3_is_zero(to)) {
        return knt_vec3_lerp(a, b, t);
    }
    knt_dvec3 start = knti_dvec3_normalize(from);
    knt_dvec3 side = knti_direction_across(to, start);
    if (knti_dvec3_is_zero(side)) {
        if (knti_dvec3_dot(from, to) > 0.0) {
            return knt_vec3_lerp(a, b, t);
        }
        side = knti_dvec3_cross(knti_dvec3_from(axis_if_opposite), start);
    }
    knti_sincos turn = knti_sincos_of(angle_between_vectors(from, to) * (double)t);
    knt_dvec3 direction = knti_dvec3_add(knti_dvec3_scale(start, turn.cos), knti_dvec3_scale(side, turn.sin));
    double length = knti_dvec3_length(from) * (1.0 - (double)t) + knti_dvec3_length(to) * (double)t;
    return knti_dvec3_round(knti_dvec3_scale(direction, length));
}

knt_vec2 knt_vec2_rotate(knt_vec2 v, float angle) {
    knti_sincos turn = knti_sincos_of((double)angle);
    knt_dvec3 wide = plane_to_space(v);
    return (knt_vec2){(float)(wide.x * turn.cos - wide.y * turn.sin),
                      (float)(wide.x * turn.sin + wide.y * turn.cos)};
}

float knt_vec2_angle(knt_vec2 a, knt_vec2 b) {
    double angle = angle_between_vectors(plane_to_space(a), plane_to_space(b));
    return (float)(knti_dvec3_cross(plane_to_space(a), plane_to_space(b)).z < 0.0 ? -angle : angle);
}

knt_vec2 knt_vec2_slerp(knt_vec2 a, knt_vec2 b, float t) {
    return knti_plane_drop(
        slerp_vectors(knti_plane_lift(a, 0), knti_plane_lift(b, 0), t, (knt_vec3){0, 0, 1}));
}

knt_vec3 knt_vec3_perpendicular(knt_vec3 v) {
    if (v.x == 0.0f && v.z == 0.0f) {
        return (knt_vec3){1, 0, 0};
    }
    return knt_vec3_normalize((knt_vec3){v.z, 0, -v.x});
}

float knt_vec3_angle(knt_vec3 a, knt_vec3 b) {
    return (float)angle_between_vectors(knti_dvec3_from(a), knti_dvec3_from(b));
}

knt_vec3 knt_vec3_slerp(knt_vec3 a, knt_vec3 b, float t) {
    return slerp_vectors(a, b, t, knt_vec3_perpendicular(a));
}
