/// @file
/// Finding the transform problems that break a model in an engine.
#ifndef KINETREE_GLTF_CHECK_H
#define KINETREE_GLTF_CHECK_H

#include <kinetree/gltf.h>

KNT_BEGIN_DECLS

/// Each is reported at the node where it arises, not at the descendants that inherit it.
typedef enum knt_gltf_problem {
    KNT_GLTF_PROBLEM_SHEAR = 0,         ///< Axes that are not at right angles, locally or in the world.
    KNT_GLTF_PROBLEM_MIRROR,            ///< A local transform that turns right hands into left.
    KNT_GLTF_PROBLEM_ZERO_SCALE,        ///< A local transform that has no inverse.
    KNT_GLTF_PROBLEM_UNEVEN_SCALE,      ///< An uneven scale with joints below it.
    KNT_GLTF_PROBLEM_QUATERNION,        ///< A rotation, or a clip's rotation key, off unit length.
    KNT_GLTF_PROBLEM_WEIGHTS,           ///< Vertices whose joint weights do not sum to 1.
    KNT_GLTF_PROBLEM_SKINNED_TRANSFORM, ///< A transform on a skinned mesh's node, which is ignored.
    KNT_GLTF_PROBLEM_FAR_POSITION       ///< A world position so far out that floats jitter.
} knt_gltf_problem;

/// One problem at one node. The texts last until the callback returns.
typedef struct knt_gltf_finding {
    knt_gltf_problem problem;
    uint32_t node;       ///< The node's index in the file.
    const char *code;    ///< A fixed word for `problem`, such as "zero-scale".
    const char *path;    ///< `a/b/c`, with `@INDEX` for no name. "..." stands for what a long one leaves out.
    const char *message; ///< What is wrong, with its figures.
    const char *advice;  ///< What to do about it.
} knt_gltf_finding;

/// Options of knt_gltf_check. Zero means the default.
typedef struct knt_gltf_check_desc {
    knt_allocator allocator; ///< For working memory.
    void *reserved[4];
} knt_gltf_check_desc;

/// Calls `report` for each problem of the rest pose, in the order of the nodes. Problems are no failure.
/// `desc` and `error` may be NULL. O(nodes + rotation keys + weights).
KNT_GLTF_API knt_status knt_gltf_check(const knt_gltf *asset,
                                       void (*report)(void *user, const knt_gltf_finding *finding),
                                       void *user, const knt_gltf_check_desc *desc, knt_gltf_error *error);

KNT_END_DECLS

#endif
