// Batch setters in the parent's space.
#include "tree/batch.h"
#include "tree/edit.h"

// How many entries ahead a handle's slot is fetched; its row follows at half the distance.
#define BATCH_AHEAD 32u

knt_status knti_batch_check(const knt_tree *tree, const knt_node *nodes, const knt_parts_desc *parts,
                            size_t count, const char *function) {
    if (!tree)
        return KNT_INVALID_NODE;
    if (count == 0)
        return KNT_OK;
    bool valid = nodes && parts && !(parts->positions.first && parts->precise_positions.first) &&
                 (parts->positions.first || parts->precise_positions.first || parts->rotations.first ||
                  parts->scales.first);
    if (valid)
        return KNT_OK;
    knti_fail(tree, KNT_INVALID_ARGUMENT, function);
    return KNT_INVALID_ARGUMENT;
}

KNTI_INLINE knt_status batch_store(knt_tree *tree, uint32_t row, const knt_parts_desc *parts, size_t i) {
    knt_vec3 position, scale;
    knt_dvec3 precise;
    knt_quat rotation;
    bool has_position = knti_strided_read(parts->positions, i, sizeof position, &position);
    bool has_precise = knti_strided_read(parts->precise_positions, i, sizeof precise, &precise);
    bool has_rotation = knti_strided_read(parts->rotations, i, sizeof rotation, &rotation);
    bool has_scale = knti_strided_read(parts->scales, i, sizeof scale, &scale);
    if (KNTI_UNLIKELY((has_position && !knt_vec3_is_finite(position)) ||
                      (has_precise && !knti_position_accept(precise)) ||
                      (has_rotation && !knti_rotation_accept(&rotation)) ||
                      (has_scale && !knt_vec3_is_finite(scale))))
        return KNT_INVALID_ARGUMENT;
    if (has_position)
        knti_store_position(tree, row, position);
    if (has_precise)
        knti_store_precise_position(tree, row, precise);
    if (has_rotation)
        knti_store_rotation(tree, row, rotation);
    if (has_scale)
        tree->signs_changed |= knti_store_scale(tree, row, scale);
    return KNT_OK;
}

// Inlined into each caller, which leaves a loop with no test for the parts that it does not set.
KNTI_INLINE knt_status batch_set(knt_tree *tree, const knt_node *nodes, const knt_parts_desc parts,
                                 size_t count, const char *function) {
    bool all = knti_touches_all(tree, count);
    knt_status first = KNT_OK;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = knti_find(tree, knti_batch_node(nodes, &parts, i));
        knt_status status = row ? batch_store(tree, row, &parts, i) : KNT_INVALID_NODE;
        if (KNTI_UNLIKELY(status != KNT_OK)) {
            // The error callback may read the tree.
            if (all)
                knti_touch_all(tree);
            knti_fail(tree, status, function);
            first = first == KNT_OK ? status : first;
        } else if (!all) {
            knti_touch(tree, row);
        }
    }
    if (all)
        knti_touch_all(tree);
    return first;
}

// The same for one packed array, which is `values` in `parts`.
KNTI_INLINE knt_status batch_set_packed(knt_tree *tree, const knt_node *nodes, const void *values,
                                        const knt_parts_desc parts, size_t count, const char *function) {
    knt_parts_desc checked = parts;
    knt_status status = knti_batch_check(tree, nodes, &checked, count, function);
    return status == KNT_OK && nodes && values ? batch_set(tree, nodes, parts, count, function) : status;
}

knt_status knt_tree_set_local_positions(knt_tree *tree, const knt_node *nodes, const knt_vec3 *values,
                                        size_t count) {
    return batch_set_packed(tree, nodes, values, (knt_parts_desc){.positions = {values, 0}}, count, __func__);
}

knt_status knt_tree_set_local_rotations(knt_tree *tree, const knt_node *nodes, const knt_quat *values,
                                        size_t count) {
    return batch_set_packed(tree, nodes, values, (knt_parts_desc){.rotations = {values, 0}}, count, __func__);
}

knt_status knt_tree_set_local_scales(knt_tree *tree, const knt_node *nodes, const knt_vec3 *values,
                                     size_t count) {
    return batch_set_packed(tree, nodes, values, (knt_parts_desc){.scales = {values, 0}}, count, __func__);
}

knt_status knt_tree_set_local_parts(knt_tree *tree, const knt_node *nodes, const knt_parts_desc *parts,
                                    size_t count) {
    knt_status status = knti_batch_check(tree, nodes, parts, count, __func__);
    return status == KNT_OK && count ? batch_set(tree, nodes, *parts, count, __func__) : status;
}
