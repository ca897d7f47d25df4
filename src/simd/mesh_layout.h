// How a mesh lies in memory, and a piece of work for the skinning kernel. Vertices go in blocks of 16.
#ifndef KNTI_MESH_LAYOUT_H
#define KNTI_MESH_LAYOUT_H

#include "simd/pose_layout.h"

// An attribute is, block after block, a row of 16 floats for each component.
enum {
    KNTI_POSITIONS,
    KNTI_NORMALS,
    KNTI_TANGENTS,
    KNTI_ATTRIBUTES
};

static inline size_t knti_attribute_width(size_t attribute) {
    return attribute == KNTI_TANGENTS ? 4 : 3;
}

// One influence on each vertex of a block. A vertex's weights sum to 1, and the spare ones are 0.
typedef struct knti_influence {
    uint32_t matrices[KNTI_LANES]; // In floats from the start of the palette.
    float weights[KNTI_LANES];
} knti_influence;

typedef struct knti_skinning {
    const float *palette; // Column-major 4x4 matrices.
    // Block b has influences[starts[b]] up to influences[starts[b + 1]], at least one. With no `starts`,
    // every vertex follows the first matrix.
    const knti_influence *influences;
    const uint32_t *starts;
    const float *inputs[KNTI_ATTRIBUTES];
    float *outputs[KNTI_ATTRIBUTES]; // Packed vertices, whole blocks of them; NULL to leave one out.
    size_t block_count;
} knti_skinning;

#endif
