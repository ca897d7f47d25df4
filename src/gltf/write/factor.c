// With the singular value decomposition H = U * D * V', T R H S = (T * R U * D) * (V' * S). Decomposing H
// alone, whose determinant is 1, keeps the factors accurate however uneven S is.
#include "gltf/write/factor.h"

#include <math.h>

// Jacobi sweeps converge quadratically: three columns need about five.
enum {
    SWEEPS = 12
};

typedef struct columns {
    double at[3][3];
} columns;

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void turn_pair(columns *m, int p, int q, double cosine, double sine) {
    for (int row = 0; row < 3; row++) {
        double a = m->at[p][row];
        double b = m->at[q][row];
        m->at[p][row] = cosine * a - sine * b;
        m->at[q][row] = sine * a + cosine * b;
    }
}

// Turns columns `p` and `q` of `m` until they are perpendicular, and those of `v` with them.
static void make_perpendicular(columns *m, columns *v, int p, int q) {
    double pp = dot(m->at[p], m->at[p]);
    double qq = dot(m->at[q], m->at[q]);
    double pq = dot(m->at[p], m->at[q]);
    if (fabs(pq) <= 1e-15 * sqrt(pp * qq))
        return;
    double cotangent = (qq - pp) / (2.0 * pq);
    double tangent = copysign(1.0, cotangent) / (fabs(cotangent) + sqrt(1.0 + cotangent * cotangent));
    double cosine = 1.0 / sqrt(1.0 + tangent * tangent);
    turn_pair(m, p, q, cosine, cosine * tangent);
    turn_pair(v, p, q, cosine, cosine * tangent);
}

static knt_quat rotation_of(const columns *m) {
    knt_mat4 matrix = knt_mat4_identity();
    for (int column = 0; column < 3; column++) {
        double length = sqrt(dot(m->at[column], m->at[column]));
        for (int row = 0; row < 3; row++)
            matrix.m[4 * column + row] = (float)(m->at[column][row] / length);
    }
    return knt_quat_from_mat4(matrix);
}

void knti_factor_shear(knt_transform whole, knt_transform *outer, knt_transform *inner) {
    columns ud = {{{1, 0, whole.shear.y}, {whole.shear.x, 1, whole.shear.z}, {0, 0, 1}}};
    columns v = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int step = 0; step < 3 * SWEEPS; step++)
        make_perpendicular(&ud, &v, step % 3, (step + 1) % 3);

    *outer = knt_transform_identity();
    outer->position = whole.position;
    outer->rotation = knt_quat_normalize(knt_quat_mul(whole.rotation, rotation_of(&ud)));
    outer->scale = (knt_vec3){(float)sqrt(dot(ud.at[0], ud.at[0])), (float)sqrt(dot(ud.at[1], ud.at[1])),
                              (float)sqrt(dot(ud.at[2], ud.at[2]))};
    *inner = knt_transform_identity();
    inner->rotation = knt_quat_normalize(knt_quat_inverse(rotation_of(&v)));
    inner->scale = whole.scale;
}
