#include "gltf/edit/editor.h"

static bool is_animated(const knt_gltf_editor *editor, uint32_t index) {
    return index != KNT_GLTF_NONE && (editor->entries[index].uses & KNTI_DRIVEN_TRANSFORM) != 0;
}

// The helper that an earlier edit put above `node` and that serves it alone, or else `node`.
static uint32_t carrier_of(const knt_gltf_editor *editor, uint32_t node) {
    uint32_t parent = knti_parent_of(editor, node);
    if (parent == KNT_GLTF_NONE || !editor->entries[parent].is_offset || is_animated(editor, parent))
        return node;
    return knt_node_child_count(editor->tree, editor->entries[parent].handle) == 1 ? parent : node;
}

// An animated node from `from` up to, but not counting, `shared`; or `from` itself if that is animated.
static uint32_t find_motion(const knt_gltf_editor *editor, uint32_t from, uint32_t shared) {
    if (is_animated(editor, from))
        return from;
    for (; from != shared; from = knti_parent_of(editor, from))
        if (is_animated(editor, from))
            return from;
    return KNT_GLTF_NONE;
}

static void note_changed_motion(const knt_gltf_editor *editor, uint32_t node, uint32_t from, uint32_t to) {
    uint32_t shared = KNT_GLTF_NONE;
    if (from != KNT_GLTF_NONE && to != KNT_GLTF_NONE)
        shared = knti_index_of(editor, knt_node_common_ancestor(editor->tree, editor->entries[from].handle,
                                                                editor->entries[to].handle));
    uint32_t moving = find_motion(editor, to, shared);
    if (moving == KNT_GLTF_NONE)
        moving = find_motion(editor, from, shared);
    if (moving != KNT_GLTF_NONE)
        knti_note(editor, "%s is animated, so the rest pose is what is kept: %s now follows its new parent",
                  knti_path_of(editor, moving).text, knti_path_of(editor, node).text);
}

static uint32_t home_of(const knt_gltf_editor *editor, uint32_t node) {
    knt_node top = knt_node_root(editor->tree, editor->entries[node].handle);
    return editor->entries[knti_index_of(editor, top)].home;
}

static bool shows(const knt_gltf *asset, const knt_gltf_scene *scene, uint32_t home) {
    for (size_t i = 0; i < scene->root_count; i++)
        if (scene->roots[i] == home)
            return true;
    return home == KNT_GLTF_NONE && scene == asset->default_scene;
}

static void note_left_scene(const knt_gltf_editor *editor, uint32_t node, uint32_t old_home) {
    const knt_gltf *asset = &editor->parts->asset->content;
    uint32_t home = home_of(editor, node);
    for (size_t i = 0; i < asset->scene_count && home != old_home; i++)
        if (shows(asset, &asset->scenes[i], old_home) && !shows(asset, &asset->scenes[i], home)) {
            knti_note(editor, "%s leaves scenes[%zu], which its new parent is not in",
                      knti_path_of(editor, node).text, i);
            return;
        }
}

static knt_status move_keeping_world(knt_gltf_editor *editor, uint32_t node, uint32_t parent) {
    knti_entry *entry = &editor->entries[node];
    knt_status status =
        knt_node_set_parent(editor->tree, entry->handle, knti_handle_of(editor, parent), KNT_KEEP_WORLD);
    if (status != KNT_OK)
        return status;
    entry->is_moved = true;
    return knti_drop_slight_shear(editor->tree, entry->handle);
}

// Clips set the node's local transform, so that must keep its meaning: the node goes under a helper that has
// the world matrix of its old parent. `*moved` gets whichever of the two is now a child of `parent`.
static knt_status move_through_helper(knt_gltf_editor *editor, uint32_t node, uint32_t parent,
                                      uint32_t *moved) {
    uint32_t helper = 0;
    knt_status status = knti_editor_add_node(editor, knti_parent_of(editor, node), &helper);
    if (status != KNT_OK)
        return status;
    editor->entries[helper].is_offset = true;
    status = move_keeping_world(editor, helper, parent);
    knt_mat4 offset = knt_node_local_matrix(editor->tree, editor->entries[helper].handle);
    bool is_needed = !knt_mat4_equal(offset, knt_mat4_identity());
    if (status == KNT_OK)
        status = knt_node_set_parent(editor->tree, editor->entries[node].handle,
                                     knti_handle_of(editor, is_needed ? helper : parent), KNT_KEEP_LOCAL);
    if (status == KNT_OK && is_needed)
        *moved = helper;
    else
        knti_editor_truncate(editor, helper);
    return status;
}

static knt_status move(knt_gltf_editor *editor, uint32_t node, uint32_t parent, knt_keep keep,
                       uint32_t home) {
    knt_node handle = editor->entries[node].handle;
    knt_status status;
    if (keep == KNT_KEEP_LOCAL)
        status = knt_node_set_parent(editor->tree, handle, knti_handle_of(editor, parent), keep);
    else if (is_animated(editor, node))
        status = move_through_helper(editor, node, parent, &node);
    else
        status = move_keeping_world(editor, node, parent);
    if (status == KNT_OK) {
        editor->entries[node].home = home;
        editor->is_restructured = true;
    }
    return status;
}

knt_status knt_gltf_editor_reparent(knt_gltf_editor *editor, uint32_t node, uint32_t parent, knt_keep keep,
                                    knt_gltf_error *error) {
    knt_status status = knti_require_node(editor, node, false, error);
    if (status == KNT_OK)
        status = knti_require_node(editor, parent, true, error);
    if (status != KNT_OK)
        return status;
    if (keep != KNT_KEEP_WORLD && keep != KNT_KEEP_LOCAL)
        return knti_plain_status(KNT_INVALID_ARGUMENT, error);
    if (node == parent ||
        (parent != KNT_GLTF_NONE &&
         knt_node_is_ancestor(editor->tree, editor->entries[node].handle, editor->entries[parent].handle)))
        return knti_refuse(editor, node, KNT_CYCLE, error, "cannot go under %s: that would make a cycle",
                           knti_path_of(editor, parent).text);

    uint32_t carrier = carrier_of(editor, node);
    uint32_t old_parent = knti_parent_of(editor, carrier);
    if (parent == carrier || parent == old_parent)
        return KNT_OK;
    status = knti_require_sound_skins(editor, carrier, parent, error);
    if (status != KNT_OK)
        return status;
    uint32_t old_home = home_of(editor, node);
    status = move(editor, carrier, parent, keep, old_home);
    if (status != KNT_OK)
        return knti_refuse(editor, node, status, error, "cannot keep its world transform under %s: %s",
                           knti_path_of(editor, parent).text,
                           status == KNT_SINGULAR ? "one of the two is flattened by a zero scale"
                                                  : "the numbers are out of range");
    if (keep == KNT_KEEP_WORLD)
        note_changed_motion(editor, node, old_parent, parent);
    note_left_scene(editor, node, old_home);
    if (editor->entries[node].skin != KNT_GLTF_NONE)
        knti_note(editor, "%s has a skinned mesh, which follows its joints and not its parent",
                  knti_path_of(editor, node).text);
    return KNT_OK;
}
