// The baseline's step for one node.
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include <cglm/cglm.h>

/// `parent` may be NULL.
static inline void baseline_compose(mat4 parent, vec3 position, versor rotation, vec3 scale, mat4 world) {
    mat4 local;
    glm_quat_mat4(rotation, local);
    glm_scale(local, scale);
    glm_vec3_copy(position, local[3]);
    if (parent) {
        glm_mul(parent, local, world);
    } else {
        glm_mat4_copy(local, world);
    }
}

#endif
