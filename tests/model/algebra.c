#include "algebra.h"

vec cross(vec a, vec b) {
    vec v;
    for (int i = 0; i < 3; i++) {
        v.at[i] = a.at[(i + 1) % 3] * b.at[(i + 2) % 3] - a.at[(i + 2) % 3] * b.at[(i + 1) % 3];
    }
    return v;
}

vec across(vec v, vec axis) {
    return minus(v, times(axis, dot(v, axis)));
}

vec signs_of(vec v) {
    return (vec){{v.at[0] < 0 ? -1 : 1, v.at[1] < 0 ? -1 : 1, v.at[2] < 0 ? -1 : 1}};
}

double determinant(mat m) {
    return dot(m.column[0], cross(m.column[1], m.column[2]));
}

mat transpose(mat m) {
    mat t;
    for (int i = 0; i < 9; i++) {
        t.column[i / 3].at[i % 3] = m.column[i % 3].at[i / 3];
    }
    return t;
}

mat inverse(mat m) {
    mat rows;
    double factor = 1 / determinant(m);
    for (int i = 0; i < 3; i++) {
        rows.column[i] = times(cross(m.column[(i + 1) % 3], m.column[(i + 2) % 3]), factor);
    }
    return transpose(rows);
}

double mat_distance(mat a, mat b) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        vec gap = minus(a.column[i], b.column[i]);
        sum += dot(gap, gap);
    }
    return sqrt(sum / 3);
}

double norm(mat m) {
    return mat_distance(m, diagonal(ZEROS));
}

double condition(mat m) {
    double value = norm(m) * norm(inverse(m));
    return isnan(value) ? INFINITY : value;
}

double skewness(mat m) {
    return condition((mat){{unit(m.column[0]), unit(m.column[1]), unit(m.column[2])}});
}

mat shearing(vec shear) {
    return (mat){{{{1, 0, shear.at[1]}}, {{shear.at[0], 1, shear.at[2]}}, {{0, 0, 1}}}};
}

mat turning(vec unit_axis, double angle) {
    mat m = diagonal(ONES);
    for (int i = 0; i < 3; i++) {
        vec radial = across(m.column[i], unit_axis);
        vec swung = plus(times(radial, cos(angle)), times(cross(unit_axis, radial), sin(angle)));
        m.column[i] = plus(minus(m.column[i], radial), swung);
    }
    return m;
}

mat quat_matrix(knt_quat q) {
    vec v = {{q.x, q.y, q.z}};
    double factor = 2 / (dot(v, v) + (double)q.w * q.w);
    mat m = diagonal(ONES);
    for (int i = 0; i < 3; i++) {
        vec side = cross(v, m.column[i]);
        m.column[i] = plus(m.column[i], times(plus(times(side, q.w), cross(v, side)), factor));
    }
    return m;
}

mat euler_matrix(vec angles, knt_euler_order order) {
    static const char *const factors[] = {
        [KNT_EULER_YXZ] = "YXZ", [KNT_EULER_XYZ] = "XYZ", [KNT_EULER_XZY] = "XZY",
        [KNT_EULER_YZX] = "YZX", [KNT_EULER_ZXY] = "ZXY", [KNT_EULER_ZYX] = "ZYX"};
    mat m = diagonal(ONES);
    for (const char *letter = factors[order]; *letter; letter++) {
        int axis = *letter - 'X';
        m = multiply(m, turning(diagonal(ONES).column[axis], angles.at[axis]));
    }
    return m;
}

double turn_of(mat rotation, vec *axis) {
    const vec *c = rotation.column;
    vec twice_sine = {{c[1].at[2] - c[2].at[1], c[2].at[0] - c[0].at[2], c[0].at[1] - c[1].at[0]}};
    *axis = length(twice_sine) > 0 ? unit(twice_sine) : (vec){{1, 0, 0}};
    return atan2(length(twice_sine), c[0].at[0] + c[1].at[1] + c[2].at[2] - 1);
}

mat compose_axes(knt_transform t) {
    return multiply(multiply(quat_matrix(t.rotation), shearing(widen(t.shear))), diagonal(widen(t.scale)));
}

split split_axes(mat m, vec signs) {
    vec z = times(unit(m.column[2]), signs.at[2]);
    vec x = times(unit(across(m.column[0], z)), signs.at[0]);
    mat rotation = {{x, cross(z, x), z}};
    mat rest = multiply(transpose(rotation), m);
    const vec *c = rest.column;
    vec scale = {{c[0].at[0], c[1].at[1], c[2].at[2]}};
    vec shear = {{c[1].at[0] / scale.at[1], c[0].at[2] / scale.at[0], c[1].at[2] / scale.at[1]}};
    return (split){rotation, shear, scale};
}

mat axes_of(knt_mat4 m) {
    mat axes;
    for (int i = 0; i < 9; i++) {
        axes.column[i / 3].at[i % 3] = m.m[i / 3 * 4 + i % 3];
    }
    return axes;
}

vec position_of(knt_mat4 m) {
    return (vec){{m.m[12], m.m[13], m.m[14]}};
}

knt_mat4 to_mat4(mat axes, vec position) {
    knt_mat4 m = {.m[15] = 1};
    for (int i = 0; i < 12; i++) {
        m.m[i / 3 * 4 + i % 3] = (float)(i < 9 ? axes.column[i / 3] : position).at[i % 3];
    }
    return m;
}
