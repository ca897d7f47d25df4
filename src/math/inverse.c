#include "math/basis.h"

#include <kinetree/mat3x2.h>

#include <float.h>

// The three entries of a column that are left when one row is struck out.
static knt_dvec3 column_without_row(const knt_mat4 *m, int column, int row) {
    const float *entries = &m->m[4 * column];
    return (knt_dvec3){(double)entries[row > 0 ? 0 : 1], (double)entries[row > 1 ? 1 : 2],
                       (double)entries[row > 2 ? 2 : 3]};
}

static double mat4_cofactor(const knt_mat4 *m, int column, int row) {
    knt_dvec3 a = column_without_row(m, column > 0 ? 0 : 1, row);
    knt_dvec3 b = column_without_row(m, column > 1 ? 1 : 2, row);
    knt_dvec3 c = column_without_row(m, column > 2 ? 2 : 3, row);
    double volume = knti_dvec3_dot(a, knti_dvec3_cross(b, c));
    return (column + row) % 2 ? -volume : volume;
}

static double mat4_determinant(const knt_mat4 *m) {
    double sum = 0.0;
    for (int column = 0; column < 4; column++)
        sum += (double)m->m[4 * column + 3] * mat4_cofactor(m, column, 3);
    return sum;
}

float knt_mat4_determinant(knt_mat4 m) {
    return (float)mat4_determinant(&m);
}

knt_mat4 knt_mat4_adjugate(knt_mat4 m) {
    knt_mat4 adjugate;
    for (int i = 0; i < 16; i++)
        adjugate.m[i] = (float)mat4_cofactor(&m, i % 4, i / 4);
    return adjugate;
}

static knt_status deliver_inverse(knt_mat4 inverse, knt_mat4 *out) {
    if (!knt_mat4_is_finite(inverse))
        return KNT_SINGULAR;
    *out = inverse;
    return KNT_OK;
}

knt_status knt_mat4_inverse(knt_mat4 m, knt_mat4 *out) {
    if (!out || !knt_mat4_is_finite(m))
        return KNT_INVALID_ARGUMENT;
    if (m.m[3] == 0.0f && m.m[7] == 0.0f && m.m[11] == 0.0f && m.m[15] == 1.0f)
        return knt_mat4_inverse_affine(m, out);
    double determinant = mat4_determinant(&m);
    if (determinant == 0.0)
        return KNT_SINGULAR;
    // The sum over entries of |entry * cofactor / determinant| says how far a relative error in the entries
    // can move the determinant, relative to itself. Scaling a row or a column does not change it.
    double sensitivity = 0.0;
    knt_mat4 inverse;
    for (int i = 0; i < 16; i++) {
        double entry = mat4_cofactor(&m, i / 4, i % 4) / determinant;
        sensitivity += fabs(entry * (double)m.m[i]);
        inverse.m[4 * (i % 4) + i / 4] = (float)entry;
    }
    return sensitivity * (double)FLT_EPSILON < 1.0 ? deliver_inverse(inverse, out) : KNT_SINGULAR;
}

knt_status knt_mat4_inverse_affine(knt_mat4 m, knt_mat4 *out) {
    if (!out || !knt_mat4_is_finite(m))
        return KNT_INVALID_ARGUMENT;
    knti_basis axes = knti_basis_from_mat4(&m);
    knti_basis inverse;
    if (!knti_basis_inverse(&axes, &inverse))
        return KNT_SINGULAR;
    knt_dvec3 position = knti_basis_apply(&inverse, knti_dvec3_from(knt_vec3_negate(knt_mat4_position(m))));
    return deliver_inverse(knti_basis_to_mat4(&inverse, position), out);
}

knt_mat4 knt_mat4_inverse_rigid(knt_mat4 m) {
    knt_mat4 turned = knt_mat4_transpose(m);
    knt_vec3 position = knt_mat4_transform_vector(turned, knt_vec3_negate(knt_mat4_position(m)));
    return knt_mat4_from_axes(knt_mat4_x_axis(turned), knt_mat4_y_axis(turned), knt_mat4_z_axis(turned),
                              position);
}

knt_mat4 knt_mat4_normal_matrix(knt_mat4 m) {
    knti_basis axes = knti_basis_from_mat4(&m);
    knti_basis cofactors;
    for (int i = 0; i < 3; i++)
        cofactors.axis[i] = knti_dvec3_cross(axes.axis[(i + 1) % 3], axes.axis[(i + 2) % 3]);
    double factor =
        knti_basis_is_singular(&axes) ? 1.0 : 1.0 / knti_dvec3_dot(axes.axis[0], cofactors.axis[0]);
    knti_basis normals = knti_basis_scaled(&cofactors, (knt_dvec3){factor, factor, factor});
    return knti_basis_to_mat4(&normals, (knt_dvec3){0, 0, 0});
}

knt_status knt_mat3x2_inverse(knt_mat3x2 m, knt_mat3x2 *out) {
    knt_mat4 inverse;
    knt_status status = out ? knt_mat4_inverse_affine(knt_mat3x2_to_mat4(m), &inverse) : KNT_INVALID_ARGUMENT;
    if (status == KNT_OK)
        *out = knt_mat3x2_from_mat4(inverse);
    return status;
}
