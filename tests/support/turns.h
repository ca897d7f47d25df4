// Rotations for expected values, made with the C library's trigonometry and not with the code under test.
#ifndef KINETREE_TEST_TURNS_H
#define KINETREE_TEST_TURNS_H

#include <kinetree/quat.h>

static inline knt_quat turn_about(float x, float y, float z, double degrees) {
    double half = degrees * 3.14159265358979323846 / 360;
    float sine = (float)sin(half);
    return (knt_quat){x * sine, y * sine, z * sine, (float)cos(half)};
}

static inline knt_quat turn_x(double degrees) {
    return turn_about(1, 0, 0, degrees);
}

static inline knt_quat turn_y(double degrees) {
    return turn_about(0, 1, 0, degrees);
}

static inline knt_quat turn_z(double degrees) {
    return turn_about(0, 0, 1, degrees);
}

static inline knt_vec3 in_radians(float x, float y, float z) {
    return (knt_vec3){knt_radians(x), knt_radians(y), knt_radians(z)};
}

#endif
