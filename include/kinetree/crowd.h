/// @file
/// Crowds: a whole frame of animation for many characters in one call.
#ifndef KINETREE_CROWD_H
#define KINETREE_CROWD_H

#include <kinetree/clip.h>
#include <kinetree/skin.h>

KNT_BEGIN_DECLS

/// One character of a crowd and what it plays in this frame. Zero what is not used.
typedef struct knt_character {
    const knt_skeleton *skeleton;
    const knt_node *nodes;    ///< Its instance, from knt_skeleton_instantiate.
    const knt_clip *clips[2]; ///< NULL stands for the rest pose.
    float times[2];           ///< Seconds, clamped to each clip; knt_clip_wrap loops a clock.
    float blend;              ///< From 0, the first clip alone, to 1, the second alone.
    knt_layout layout;        ///< The form of `palette`.
    const float *mask;        ///< Optional: scales `blend` for each joint.
    const knt_skin *skin;     ///< Optional, together with `palette`.
    void *palette;            ///< Receives knt_skin_joint_count packed matrices.
    float *morph_weights;     ///< Optional: receives knt_skeleton_morph_total weights.
    void *reserved[4];
} knt_character;

/// For each character, samples and blends its clips and writes its joints; then updates the tree; then
/// writes the palettes. The bits are those of knt_clip_sample, knt_pose_blend, knt_pose_apply,
/// knt_tree_update and knt_skin_palette, with any number of workers. The work goes through the tree's job
/// hook if it has one, so no two characters may share a node or an output. A bad character is left out and
/// a dead node skipped; the first such failure is returned. A steady frame allocates nothing.
KNT_API knt_status knt_crowd_animate(knt_tree *tree, const knt_character *characters, size_t count);

KNT_END_DECLS

#endif
