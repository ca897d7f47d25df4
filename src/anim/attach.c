// Sockets, the items in them, and rescaling a model as a node or as a bare matrix.
#include <kinetree/attach.h>

#include <kinetree/local.h>
#include <kinetree/world.h>

#include "anim/instance.h"

knt_status knt_socket_create(knt_tree *tree, knt_node joint, knt_transform offset, knt_node *out) {
    uint32_t row;
    knt_status status = knti_row_checked(tree, joint, out && knti_transform_accept(&offset), __func__, &row);
    return status == KNT_OK ? knti_report(tree, knti_create_joint(tree, row, &offset, NULL, out), __func__)
                            : status;
}

knt_status knt_node_attach(knt_tree *tree, knt_node item, knt_node socket, const knt_attach_desc *desc) {
    uint32_t row = knti_row(tree, item, __func__);
    if (!row || !knti_row(tree, socket, __func__))
        return KNT_INVALID_NODE;
    // With the memory for its flags in hand, nothing can fail once the item has moved.
    unsigned ignored = desc && desc->keep_size ? KNT_IGNORE_SCALE : 0;
    if (!knti_prepare_write(tree, row, &(knti_local){.ignored = ignored}))
        return knti_fail(tree, KNT_NO_MEMORY, __func__);
    knt_status status = knt_node_set_parent(tree, item, socket, KNT_KEEP_LOCAL);
    if (status != KNT_OK)
        return status;
    knt_node_set_local_position(tree, item, (knt_vec3){0, 0, 0});
    knt_node_set_local_rotation(tree, item, knt_quat_identity());
    return knt_node_set_inheritance(tree, item, ignored, KNT_KEEP_LOCAL);
}

knt_status knt_node_detach(knt_tree *tree, knt_node item, knt_node parent) {
    // An item that ignores enough could move under a flattened parent, and then fail to inherit from it.
    knt_mat4 inverse;
    knt_status status =
        knt_node_equal(parent, KNT_ROOT) ? KNT_OK : knt_node_world_to_local(tree, parent, &inverse);
    if (status == KNT_OK)
        status = knt_node_set_parent(tree, item, parent, KNT_KEEP_WORLD);
    return status == KNT_OK ? knt_node_set_inheritance(tree, item, 0, KNT_KEEP_WORLD) : status;
}

knt_status knt_node_rescale(knt_tree *tree, knt_node node, knt_vec3 factor) {
    if (!knt_node_is_valid(tree, node))
        return knti_fail(tree, KNT_INVALID_NODE, __func__);
    return knt_node_set_local_scale(tree, node, knt_vec3_mul(knt_node_local_scale(tree, node), factor));
}

static knt_status store_finite_matrix(knt_mat4 matrix, knt_mat4 *out) {
    if (!knt_mat4_is_finite(matrix))
        return KNT_INVALID_ARGUMENT;
    *out = matrix;
    return KNT_OK;
}

knt_status knt_model_rescale(knt_mat4 *model, knt_vec3 factor) {
    return model ? store_finite_matrix(knt_mat4_mul(*model, knt_mat4_scaling(factor)), model)
                 : KNT_INVALID_ARGUMENT;
}

knt_status knt_model_set_scale(knt_mat4 *model, knt_vec3 scale) {
    knt_transform parts;
    knt_status status = model ? knt_transform_from_mat4(*model, &parts) : KNT_INVALID_ARGUMENT;
    if (status != KNT_OK)
        return status;
    knt_vec3 old = parts.scale;
    if (old.x == 0 || old.y == 0 || old.z == 0)
        return KNT_SINGULAR;
    return knt_model_rescale(model, (knt_vec3){scale.x / old.x, scale.y / old.y, scale.z / old.z});
}

knt_status knt_model_carry(knt_mat4 old_model, knt_mat4 new_model, knt_mat4 bone, knt_mat4 *out) {
    if (!out || !knt_mat4_is_finite(old_model))
        return KNT_INVALID_ARGUMENT;
    // The model's position is taken out first, so that a bone far from the world's origin keeps its digits.
    for (size_t i = 12; i < 15; i++) {
        bone.m[i] -= old_model.m[i];
        old_model.m[i] = 0;
    }
    knt_mat4 inverse;
    knt_status status = knt_mat4_inverse_affine(old_model, &inverse);
    return status == KNT_OK ? store_finite_matrix(knt_mat4_mul(new_model, knt_mat4_mul(inverse, bone)), out)
                            : status;
}
