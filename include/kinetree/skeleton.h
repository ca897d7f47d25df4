/// @file
/// Skeletons: immutable hierarchies that are built once and instantiated into trees many times.
#ifndef KINETREE_SKELETON_H
#define KINETREE_SKELETON_H

#include <kinetree/transform.h>
#include <kinetree/tree.h>

KNT_BEGIN_DECLS

/// The parent of a top-level joint, and the result of a search that missed.
#define KNT_NO_JOINT UINT32_MAX

/// A list of joints with parents, names and a rest pose. A joint is any node that a clip may drive,
/// not only a bone. Nothing changes a skeleton after it is made, so threads may share it.
typedef struct knt_skeleton knt_skeleton;

/// What a skeleton is made from. Every array has an entry for each joint, and is copied.
typedef struct knt_skeleton_desc {
    size_t joint_count;
    /// Each joint's parent or KNT_NO_JOINT; a parent may come after its child. NULL: all are top-level.
    const uint32_t *parents;
    /// Local transforms at rest; rotations are normalised. NULL: the identity.
    const knt_transform *rest;
    /// UTF-8. The array or any entry may be NULL.
    const char *const *names;
    /// How many morph weights each joint has. NULL: none.
    const uint32_t *morph_counts;
    /// The morph weights at rest, those of joint 0 first: as many as `morph_counts` sums to. NULL: zeros.
    const float *morph_weights;
    knt_allocator allocator;
    knt_isa isa; ///< Forces an instruction set for sampling and blending its poses.
    void *reserved[4];
} knt_skeleton_desc;

/// Builds a skeleton in linear time. Fails with KNT_CYCLE if a joint is its own ancestor, and with
/// KNT_INVALID_ARGUMENT for a parent out of range, a number that is not finite or a zero quaternion.
KNT_API knt_status knt_skeleton_create(const knt_skeleton_desc *desc, knt_skeleton **out);

/// Frees a skeleton, which its poses and players must not outlive. Its instances stay. NULL is allowed.
KNT_API void knt_skeleton_destroy(knt_skeleton *skeleton);

/// The number of joints, which is the length of every mask and of an instance's array of nodes.
KNT_API size_t knt_skeleton_joint_count(const knt_skeleton *skeleton);

/// KNT_NO_JOINT for a top-level joint or one out of range.
KNT_API uint32_t knt_skeleton_parent(const knt_skeleton *skeleton, uint32_t joint);

/// "" for a nameless joint or one out of range. The text lives as long as the skeleton.
KNT_API const char *knt_skeleton_name(const knt_skeleton *skeleton, uint32_t joint);

/// The first joint called `name`, or KNT_NO_JOINT. O(joints).
KNT_API uint32_t knt_skeleton_find(const knt_skeleton *skeleton, const char *name);

/// A joint's local transform at rest; the identity for one out of range.
KNT_API knt_transform knt_skeleton_rest(const knt_skeleton *skeleton, uint32_t joint);

/// How many morph weights `joint` has.
KNT_API size_t knt_skeleton_morph_count(const knt_skeleton *skeleton, uint32_t joint);

/// Where the morph weights of `joint` start in an array of all the skeleton's weights.
KNT_API size_t knt_skeleton_morph_offset(const knt_skeleton *skeleton, uint32_t joint);

/// How many morph weights all the joints have together.
KNT_API size_t knt_skeleton_morph_total(const knt_skeleton *skeleton);

/// Sets the entries of `mask` (one for each joint) for `joint` and its descendants to `weight`, and
/// leaves the others alone.
KNT_API knt_status knt_skeleton_mask_branch(const knt_skeleton *skeleton, uint32_t joint, float weight,
                                            float *mask);

/// Creates a named node in the rest pose for each joint and writes the handles to `nodes`, by joint.
/// Top-level joints go under `parent` (a node or KNT_ROOT), and siblings keep the skeleton's order.
/// That array is the instance: the calls that pose or skin a character take it. Clips overwrite the
/// joints, so place and scale a character through `parent`.
KNT_API knt_status knt_skeleton_instantiate(const knt_skeleton *skeleton, knt_tree *tree, knt_node parent,
                                            knt_node *nodes);

KNT_END_DECLS

#endif
