#include "math/basis.h"

knt_mat4 knt_transform_to_mat4(knt_transform transform) {
    // The order of operations is the update kernel's, so that both give the same bits.
    knt_mat4 rotation = knt_mat4_rotation(transform.rotation);
    knt_vec3 x = knt_mat4_x_axis(rotation);
    knt_vec3 y = knt_mat4_y_axis(rotation);
    knt_vec3 z = knt_mat4_z_axis(rotation);
    knt_vec3 shear = transform.shear;
    if (shear.x != 0.0f || shear.y != 0.0f || shear.z != 0.0f) {
        y = knt_vec3_add(knt_vec3_add(knt_vec3_scale(x, shear.x), y), knt_vec3_scale(z, shear.z));
        x = knt_vec3_add(x, knt_vec3_scale(z, shear.y));
    }
    return knt_mat4_from_axes(knt_vec3_scale(x, transform.scale.x), knt_vec3_scale(y, transform.scale.y),
                              knt_vec3_scale(z, transform.scale.z), transform.position);
}

static bool split_bare_axes(const knti_basis *axes, knti_split *out) {
    return knti_basis_split_flattened(axes, knti_basis_signs(axes, 0), knt_quat_identity(), out);
}

knt_status knt_transform_from_mat4(knt_mat4 m, knt_transform *out) {
    if (!out || !knti_mat4_is_affine(&m))
        return KNT_INVALID_ARGUMENT;
    knti_basis axes = knti_basis_from_mat4(&m);
    knti_split split;
    if (!split_bare_axes(&axes, &split))
        return KNT_SINGULAR;
    return knti_split_round(&split, knt_mat4_position(m), out) ? KNT_OK : KNT_INVALID_ARGUMENT;
}

knt_quat knt_quat_from_mat4(knt_mat4 m) {
    knti_basis axes = knti_basis_from_mat4(&m);
    knti_split split;
    return split_bare_axes(&axes, &split) ? knti_basis_to_quat(&split.rotation) : knt_quat_identity();
}

knt_transform knt_transform_blend(knt_transform a, knt_transform b, float t) {
    return (knt_transform){knt_vec3_lerp(a.position, b.position, t),
                           knt_quat_slerp(a.rotation, b.rotation, t), knt_vec3_lerp(a.shear, b.shear, t),
                           knt_vec3_lerp(a.scale, b.scale, t)};
}
