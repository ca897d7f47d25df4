#include <kinetree/mat4.h>

knt_vec3 knt_mat4_project_point(knt_mat4 m, knt_vec3 point, float *w) {
    knt_vec4 mapped = knt_mat4_mul_vec4(m, knt_vec4_from_vec3(point, 1.0f));
    if (w) {
        *w = mapped.w;
    }
    float divisor = mapped.w == 0.0f ? 1.0f : mapped.w;
    return (knt_vec3){mapped.x / divisor, mapped.y / divisor, mapped.z / divisor};
}

bool knt_mat4_equal(knt_mat4 a, knt_mat4 b) {
    bool equal = true;
    for (int i = 0; i < 16; i++) {
        equal = equal && a.m[i] == b.m[i];
    }
    return equal;
}

bool knt_mat4_near(knt_mat4 a, knt_mat4 b, float tolerance) {
    for (int i = 0; i < 16; i++) {
        if (!knt_near(a.m[i], b.m[i], tolerance)) {
            return false;
        }
    }
    return true;
}

bool knt_mat4_is_finite(knt_mat4 m) {
    for (int i = 0; i < 16; i++) {
        if (!isfinite(m.m[i])) {
            return false;
        }
    }
    return true;
}

knt_mat4 knt_mat4_add(knt_mat4 a, knt_mat4 b) {
    for (int i = 0; i < 16; i++) {
        a.m[i] += b.m[i];
    }
    return a;
}

knt_mat4 knt_mat4_mul_scalar(knt_mat4 m, float factor) {
    for (int i = 0; i < 16; i++) {
        m.m[i] *= factor;
    }
    return m;
}

knt_mat4 knt_mat4_transpose(knt_mat4 m) {
    knt_mat4 transposed;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            transposed.m[4 * column + row] = m.m[4 * row + column];
        }
    }
    return transposed;
}

knt_mat4 knt_mat4_rotation(knt_quat rotation) {
    // The order of operations is the update kernel's, so that both give the same bits.
    float x2 = rotation.x + rotation.x;
    float y2 = rotation.y + rotation.y;
    float z2 = rotation.z + rotation.z;
    float xx = rotation.x * x2;
    float yy = rotation.y * y2;
    float zz = rotation.z * z2;
    float xy = rotation.x * y2;
    float xz = rotation.x * z2;
    float yz = rotation.y * z2;
    float wx = rotation.w * x2;
    float wy = rotation.w * y2;
    float wz = rotation.w * z2;
    return knt_mat4_from_axes((knt_vec3){1.0f - (yy + zz), xy + wz, xz - wy},
                              (knt_vec3){xy - wz, 1.0f - (xx + zz), yz + wx},
                              (knt_vec3){xz + wy, yz - wx, 1.0f - (xx + yy)}, (knt_vec3){0, 0, 0});
}
