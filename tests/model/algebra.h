// The model's own linear algebra, in double precision. It calls none of the library's maths.
#ifndef MODEL_ALGEBRA_H
#define MODEL_ALGEBRA_H

#include <kinetree/maths.h>

#include <math.h>

typedef struct vec {
    double at[3];
} vec;

typedef struct mat {
    vec column[3];
} mat;

/// R, H and S of a matrix.
typedef struct split {
    mat rotation;
    vec shear, scale;
} split;

#define ZEROS ((vec){{0, 0, 0}})
#define ONES ((vec){{1, 1, 1}})

static inline vec widen(knt_vec3 v) {
    return (vec){{v.x, v.y, v.z}};
}

/// Without the volatile, gcc 12's vectoriser drops the rounding when the result is widened again.
static inline knt_vec3 narrow(vec v) {
    volatile float rounded[3] = {(float)v.at[0], (float)v.at[1], (float)v.at[2]};
    return (knt_vec3){rounded[0], rounded[1], rounded[2]};
}

static inline vec from_precise(knt_dvec3 v) {
    return (vec){{v.x, v.y, v.z}};
}

static inline knt_dvec3 to_precise(vec v) {
    return (knt_dvec3){v.at[0], v.at[1], v.at[2]};
}

static inline vec plus(vec a, vec b) {
    return (vec){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline vec product(vec a, vec b) {
    return (vec){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2]}};
}

static inline vec times(vec v, double factor) {
    return product(v, (vec){{factor, factor, factor}});
}

static inline vec minus(vec a, vec b) {
    return plus(a, times(b, -1));
}

static inline double dot(vec a, vec b) {
    vec terms = product(a, b);
    return terms.at[0] + terms.at[1] + terms.at[2];
}

static inline double length(vec v) {
    return sqrt(dot(v, v));
}

static inline double distance(vec a, vec b) {
    return length(minus(a, b));
}

static inline vec unit(vec v) {
    return times(v, 1 / length(v));
}

static inline mat diagonal(vec v) {
    return (mat){{{{v.at[0], 0, 0}}, {{0, v.at[1], 0}}, {{0, 0, v.at[2]}}}};
}

static inline vec apply(mat m, vec v) {
    return plus(plus(times(m.column[0], v.at[0]), times(m.column[1], v.at[1])), times(m.column[2], v.at[2]));
}

static inline mat multiply(mat a, mat b) {
    return (mat){{apply(a, b.column[0]), apply(a, b.column[1]), apply(a, b.column[2])}};
}

vec cross(vec a, vec b);
/// `v` without its part along the unit vector `axis`.
vec across(vec v, vec axis);
/// -1 where a component is negative, and otherwise 1.
vec signs_of(vec v);
double determinant(mat m);
mat transpose(mat m);
/// Not finite for a singular `m`.
mat inverse(mat m);
/// The root mean square of the columns' lengths: 1 for a rotation.
double norm(mat m);
double condition(mat m);
/// The condition of `m` with its columns brought to unit length.
double skewness(mat m);
double mat_distance(mat a, mat b);

mat shearing(vec shear);
mat turning(vec unit_axis, double angle);
mat quat_matrix(knt_quat q);
mat euler_matrix(vec angles, knt_euler_order order);
/// The shorter turn of a rotation, as its angle and its axis; +X if it has none.
double turn_of(mat rotation, vec *axis);
/// R * H * S.
mat compose_axes(knt_transform t);
split split_axes(mat m, vec signs);

mat axes_of(knt_mat4 m);
vec position_of(knt_mat4 m);
knt_mat4 to_mat4(mat axes, vec position);

#endif
