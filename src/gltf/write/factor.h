// Writing a sheared transform as a product of two that have no shear.
#ifndef KNTI_GLTF_FACTOR_H
#define KNTI_GLTF_FACTOR_H

#include <kinetree/transform.h>

// Finds `outer` and `inner` with outer * inner = `whole`. `outer` takes the position and is never singular
// or mirrored; `inner` takes the scale.
void knti_factor_shear(knt_transform whole, knt_transform *outer, knt_transform *inner);

#endif
