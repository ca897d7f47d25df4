// Between transforms of the XY plane and transforms of space.
#ifndef KNTI_PLANE_H
#define KNTI_PLANE_H

#include <kinetree/mat3x2.h>
#include <kinetree/transform.h>

static inline knt_vec3 knti_plane_lift(knt_vec2 v, float z) {
    return (knt_vec3){v.x, v.y, z};
}

static inline knt_vec2 knti_plane_drop(knt_vec3 v) {
    return (knt_vec2){v.x, v.y};
}

// The turn about Z.
knt_quat knti_plane_rotation(float angle);

// The heading of the turned X axis, in -pi..pi.
float knti_plane_angle(knt_quat rotation);

knt_transform2d knti_plane_drop_transform(const knt_transform *transform);

#endif
