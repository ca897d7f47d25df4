/// @file
/// Nodes in the XY plane: a position, one angle, a skew, a scale and a draw layer.
///
/// A 2D node is an ordinary node, so creating, walking, inheritance, watchers and interpolation are the same
/// calls as in 3D, and knt_node_set_parent keeps its world matrix exactly: a flip in X stays a flip in X.
/// Angles are counterclockwise, from +X towards +Y. Setters fail as their 3D namesakes do and leave the Z
/// position and Z scale alone; those that set an angle replace the whole rotation.
/// World angle, skew and scale are for chains that turn about Z alone.
#ifndef KINETREE_NODE2D_H
#define KINETREE_NODE2D_H

#include <kinetree/mat3x2.h>
#include <kinetree/motion.h>

KNT_BEGIN_DECLS

/// The local parts, as in knt_transform2d. An angle comes back as it was set, however large, until the
/// rotation is changed another way; otherwise it is in -pi..pi.
KNT_API knt_vec2 knt_node2d_local_position(knt_tree *tree, knt_node node);
KNT_API float knt_node2d_local_angle(knt_tree *tree, knt_node node);
KNT_API float knt_node2d_local_skew(knt_tree *tree, knt_node node);
KNT_API knt_vec2 knt_node2d_local_scale(knt_tree *tree, knt_node node);
KNT_API knt_transform2d knt_node2d_local_transform(knt_tree *tree, knt_node node);

/// Each changes only the part that it names.
KNT_API knt_status knt_node2d_set_local_position(knt_tree *tree, knt_node node, knt_vec2 value);
KNT_API knt_status knt_node2d_set_local_angle(knt_tree *tree, knt_node node, float value);
KNT_API knt_status knt_node2d_set_local_skew(knt_tree *tree, knt_node node, float value);
KNT_API knt_status knt_node2d_set_local_scale(knt_tree *tree, knt_node node, knt_vec2 value);
KNT_API knt_status knt_node2d_set_local_transform(knt_tree *tree, knt_node node, knt_transform2d value);

/// The world parts, which recompose to the world matrix. The angle is in -pi..pi.
KNT_API knt_vec2 knt_node2d_world_position(knt_tree *tree, knt_node node);
KNT_API float knt_node2d_world_angle(knt_tree *tree, knt_node node);
KNT_API float knt_node2d_world_skew(knt_tree *tree, knt_node node);
KNT_API knt_vec2 knt_node2d_world_scale(knt_tree *tree, knt_node node);
KNT_API knt_transform2d knt_node2d_world_transform(knt_tree *tree, knt_node node);

/// Each changes only the local part of the same name, and the getter gives the value back.
KNT_API knt_status knt_node2d_set_world_position(knt_tree *tree, knt_node node, knt_vec2 value);
KNT_API knt_status knt_node2d_set_world_angle(knt_tree *tree, knt_node node, float value);
KNT_API knt_status knt_node2d_set_world_skew(knt_tree *tree, knt_node node, float value);
KNT_API knt_status knt_node2d_set_world_scale(knt_tree *tree, knt_node node, knt_vec2 value);
KNT_API knt_status knt_node2d_set_world_transform(knt_tree *tree, knt_node node, knt_transform2d value);

/// The absolute position in a large world.
KNT_API knt_dvec2 knt_node2d_precise_world_position(knt_tree *tree, knt_node node);
KNT_API knt_status knt_node2d_set_precise_world_position(knt_tree *tree, knt_node node, knt_dvec2 value);

/// The local matrix. The setter keeps the signs of the scale whenever the determinant allows.
KNT_API knt_mat3x2 knt_node2d_local_matrix(knt_tree *tree, knt_node node);
KNT_API knt_status knt_node2d_set_local_matrix(knt_tree *tree, knt_node node, knt_mat3x2 value);

/// The world matrix, set in the same way.
KNT_API knt_mat3x2 knt_node2d_local_to_world(knt_tree *tree, knt_node node);
KNT_API knt_status knt_node2d_set_world_matrix(knt_tree *tree, knt_node node, knt_mat3x2 value);

/// The inverse of the world matrix. Fails with KNT_SINGULAR if the node is flattened within the plane.
KNT_API knt_status knt_node2d_world_to_local(knt_tree *tree, knt_node node, knt_mat3x2 *out);

/// The node's own +X and +Y in world space, at unit length.
KNT_API knt_vec2 knt_node2d_x_axis(knt_tree *tree, knt_node node);
KNT_API knt_vec2 knt_node2d_y_axis(knt_tree *tree, knt_node node);

/// From the node's own space to the world. A vector is mapped by the axes alone.
KNT_API knt_vec2 knt_node2d_point_to_world(knt_tree *tree, knt_node node, knt_vec2 point);
KNT_API knt_vec2 knt_node2d_vector_to_world(knt_tree *tree, knt_node node, knt_vec2 vector);

/// The reverse. These fail as knt_node2d_world_to_local does.
KNT_API knt_status knt_node2d_point_to_local(knt_tree *tree, knt_node node, knt_vec2 point, knt_vec2 *out);
KNT_API knt_status knt_node2d_vector_to_local(knt_tree *tree, knt_node node, knt_vec2 vector, knt_vec2 *out);

/// As knt_node_translate.
KNT_API knt_status knt_node2d_translate(knt_tree *tree, knt_node node, knt_vec2 offset, knt_space space);

/// Adds `angle` to the local angle, which then reads in -pi..pi, so endless spinning loses no precision.
KNT_API knt_status knt_node2d_rotate(knt_tree *tree, knt_node node, float angle);

/// Swings the node about a world point: its position orbits and its world angle turns with it.
KNT_API knt_status knt_node2d_rotate_around(knt_tree *tree, knt_node node, knt_vec2 point, float angle);

/// Sets the angle so that `forward`, in the node's own space (zero means +X), points at `world_target` as the
/// world matrix maps it, flipped or not. Fails as knt_node_look_at does.
KNT_API knt_status knt_node2d_look_at(knt_tree *tree, knt_node node, knt_vec2 world_target, knt_vec2 forward);

/// A number for sorting sprites, 0 at first. It is not inherited, and no transform call reads or changes it.
KNT_API int32_t knt_node2d_layer(const knt_tree *tree, knt_node node);
KNT_API knt_status knt_node2d_set_layer(knt_tree *tree, knt_node node, int32_t layer);

KNT_END_DECLS

#endif
