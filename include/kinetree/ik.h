/// @file
/// Inverse kinematics: a limb that reaches for a point, and a chain that aims at one.
///
/// Both solvers change only local rotations, take points in world space, and are exact under scaled,
/// sheared and mirrored parents. They fail with KNT_SINGULAR if a joint to be turned is flattened. Run them
/// after a frame's pose is applied.
#ifndef KINETREE_IK_H
#define KINETREE_IK_H

#include <kinetree/tree.h>
#include <kinetree/vec3.h>

KNT_BEGIN_DECLS

/// Which way a limb bends.
typedef struct knt_two_bone_desc {
    /// A world point that the middle joint turns towards. NULL: the limb swings the shortest way.
    const knt_vec3 *pole;
    /// The axis, in the middle joint's own space, about which a straight limb starts to bend. Zero: the
    /// limb bends towards the pole, or with no pole any way.
    knt_vec3 hinge;
    void *reserved[4];
} knt_two_bone_desc;

/// What aims, in the space of the chain's last node.
typedef struct knt_aim_chain_desc {
    knt_vec3 forward; ///< The direction of the line of sight. Zero: +Z.
    knt_vec3 origin;  ///< Where that line starts: an eye or a muzzle.
    /// For each node, the part (0 to 1) that it takes of the turn that is still left. NULL: equal parts.
    /// The aim is exact when the last is 1 and the target is farther from that node than `origin` is.
    const float *shares;
    void *reserved[4];
} knt_aim_chain_desc;

/// Turns `root` and `middle` (a shoulder and an elbow) so that `end` comes to `target`, or as near as the
/// limb can stretch or fold. Each node must lie below the one before, not necessarily directly. `weight`
/// (clamped to 0..1) blends from the present rotations to the solved ones. Fails with KNT_UNSUPPORTED if a
/// node below `root` ignores position or, unless it is `end`, rotation. If such a node ignores scale, the
/// result is exact only while the scale above `root` is even.
KNT_API knt_status knt_ik_two_bone(knt_tree *tree, knt_node root, knt_node middle, knt_node end,
                                   knt_vec3 target, float weight, const knt_two_bone_desc *desc);

/// Spreads a turn along `chain` (spine, neck, head) so that the last node's line of sight passes through
/// `target`. Each node must lie below the one before. `weight` (clamped to 0..1) is the part of the angle
/// that is turned. Fails with KNT_NO_DIRECTION if the target is where the line starts. O(count · depth).
KNT_API knt_status knt_ik_aim_chain(knt_tree *tree, const knt_node *chain, size_t count, knt_vec3 target,
                                    float weight, const knt_aim_chain_desc *desc);

KNT_END_DECLS

#endif
