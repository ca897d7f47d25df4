// View and projection matrices.
#include "math/dquat.h"
#include "math/trig.h"

#include <kinetree/mat4.h>

knt_mat4 knt_mat4_look_at(knt_vec3 eye, knt_vec3 target, knt_vec3 up) {
    knt_mat4 camera = knt_mat4_rotation(knt_quat_look_rotation(knt_vec3_sub(eye, target), up));
    return knt_mat4_inverse_rigid(knt_mat4_mul(knt_mat4_translation(eye), camera));
}

// A size too small or too large for floats has left an infinity or a zero on the diagonal.
static knt_status deliver_projection(knt_mat4 m, knt_depth_range depth, knt_mat4 *out) {
    bool known = depth == KNT_DEPTH_MINUS_ONE_TO_ONE || depth == KNT_DEPTH_ZERO_TO_ONE;
    if (!out || !known || !knt_mat4_is_finite(m) || m.m[0] == 0.0f || m.m[5] == 0.0f) {
        return KNT_INVALID_ARGUMENT;
    }
    *out = m;
    return KNT_OK;
}

static double near_plane_depth(knt_depth_range depth) {
    return depth == KNT_DEPTH_ZERO_TO_ONE ? 0.0 : -1.0;
}

// Fills in the depth of `m`, whose X and Y rows are set. Depth is linear in the reciprocal of distance, so a
// plane at infinity is no special case.
static knt_status finish_perspective(knt_mat4 m, float z_near, float z_far, knt_depth_range depth,
                                     knt_mat4 *out) {
    if (!(z_near > 0.0f && z_far > 0.0f) || z_near == z_far) {
        return KNT_INVALID_ARGUMENT;
    }
    double near_reciprocal = 1.0 / (double)z_near;
    double far_reciprocal = 1.0 / (double)z_far;
    double span = far_reciprocal - near_reciprocal;
    m.m[10] = (float)((near_reciprocal - near_plane_depth(depth) * far_reciprocal) / span);
    m.m[11] = -1.0f;
    m.m[14] = (float)((1.0 - near_plane_depth(depth)) / span);
    return deliver_projection(m, depth, out);
}

knt_status knt_mat4_perspective(float fov_y, float aspect, float z_near, float z_far, knt_depth_range depth,
                                knt_mat4 *out) {
    if (!(fov_y > 0.0f && fov_y < KNT_PI && aspect > 0.0f)) {
        return KNT_INVALID_ARGUMENT;
    }
    knti_sincos half = knti_sincos_of((double)fov_y * 0.5);
    double focal_length = half.cos / half.sin;
    knt_mat4 m = {{[0] = (float)(focal_length / (double)aspect), [5] = (float)focal_length}};
    return finish_perspective(m, z_near, z_far, depth, out);
}

knt_status knt_mat4_frustum(knt_vec2 low, knt_vec2 high, float z_near, float z_far, knt_depth_range depth,
                            knt_mat4 *out) {
    knt_vec2 size = knt_vec2_sub(high, low);
    if (size.x == 0.0f || size.y == 0.0f) {
        return KNT_INVALID_ARGUMENT;
    }
    knt_mat4 m = {{[0] = 2.0f * z_near / size.x,
                   [5] = 2.0f * z_near / size.y,
                   [8] = (high.x + low.x) / size.x,
                   [9] = (high.y + low.y) / size.y}};
    return finish_perspective(m, z_near, z_far, depth, out);
}

knt_status knt_mat4_orthographic(knt_vec2 low, knt_vec2 high, float z_near, float z_far,
                                 knt_depth_range depth, knt_mat4 *out) {
    knt_vec3 size = {high.x - low.x, high.y - low.y, z_far - z_near};
    if (size.x == 0.0f || size.y == 0.0f || size.z == 0.0f || !knt_vec3_is_finite(size)) {
        return KNT_INVALID_ARGUMENT;
    }
    float near_depth = (float)near_plane_depth(depth);
    knt_mat4 m = knt_mat4_scaling((knt_vec3){2.0f / size.x, 2.0f / size.y, (near_depth - 1.0f) / size.z});
    m.m[12] = -(high.x + low.x) / size.x;
    m.m[13] = -(high.y + low.y) / size.y;
    m.m[14] = (near_depth * z_far - z_near) / size.z;
    return deliver_projection(m, depth, out);
}
