/// @file
/// Smooth drawing between the fixed steps of a simulation, for a tree created with `interpolation`.
///
/// Fraction 0 is the state that the last step started from and 1 is the present one. Local transforms are
/// blended and then composed, so the child of a spinning parent follows its arc. A node created in this step,
/// or teleported, is not blended, and reparenting that keeps world keeps the node's path too. Keeping local
/// instead, for a new parent or new inheritance, is a teleport. A node whose scale changes sign flips at
/// once: only its position is blended. Without `interpolation`, the calls fail with
/// KNT_UNSUPPORTED, and the getter gives the present matrix.
#ifndef KINETREE_INTERPOLATION_H
#define KINETREE_INTERPOLATION_H

#include <kinetree/batch.h>
#include <kinetree/mat4.h>

KNT_BEGIN_DECLS

/// Marks a tick: call it before each fixed step. O(1).
KNT_API knt_status knt_tree_tick(knt_tree *tree);

/// Until the next tick, the node has its present local transform at every fraction. Call it before or
/// after the move, but before reparenting to or from the moved node or its descendants. Descendants jump
/// with the node and keep their own motion.
KNT_API knt_status knt_node_teleport(knt_tree *tree, knt_node node);

/// The world matrix at `fraction`, which is clamped to 0..1; at 1 it is knt_node_local_to_world. O(depth).
KNT_API knt_mat4 knt_node_interpolated_matrix(knt_tree *tree, knt_node node, float fraction);

/// The same matrices in bulk, laid out as by knt_tree_world_matrices. Each shared ancestor is blended
/// once, in storage that the tree owns, so for threads this counts as an edit.
KNT_API knt_status knt_tree_interpolated_matrices(knt_tree *tree, const knt_node *nodes, size_t count,
                                                  float fraction, knt_layout layout, void *out,
                                                  size_t stride);

KNT_END_DECLS

#endif
