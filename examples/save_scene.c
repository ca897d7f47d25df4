// Saves a tree built in code, moves a node in the saved file, and loads the result with its shear intact.
#include <kinetree/gltf_edit.h>
#include <kinetree/kinetree.h>

#include <stdio.h>

static knt_status build(const char *path, knt_gltf_error *error) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node table = knt_node_create(tree, KNT_ROOT);
    knt_node lamp = knt_node_create(tree, table);
    knt_node_set_local_scale(tree, table, (knt_vec3){2, 1, 1});
    knt_node_set_local_euler(tree, lamp, (knt_vec3){0, 0, knt_radians(45)});
    knt_node_set_name(tree, lamp, "lamp");
    knt_status status = knt_gltf_save_tree(tree, KNT_ROOT, path, NULL, error);
    knt_tree_destroy(tree);
    return status;
}

static knt_status detach_lamp(const char *path, uint32_t *lamp, knt_gltf_error *error) {
    knt_gltf *asset = NULL;
    knt_gltf_editor *editor = NULL;
    knt_status status = knt_gltf_load(path, NULL, &asset, error);
    if (status == KNT_OK)
        status = knt_gltf_editor_create(asset, NULL, &editor, error);
    if (status == KNT_OK)
        status = knt_gltf_editor_find(editor, "lamp", lamp, error);
    if (status == KNT_OK)
        status = knt_gltf_editor_reparent(editor, *lamp, KNT_GLTF_NONE, KNT_KEEP_WORLD, error);
    if (status == KNT_OK)
        status = knt_gltf_editor_save(editor, path, NULL, error);
    knt_gltf_editor_destroy(editor);
    knt_gltf_destroy(asset);
    return status;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "scene.gltf";
    knt_gltf_error error;
    knt_gltf *asset = NULL;
    uint32_t lamp = 0;
    if (build(path, &error) != KNT_OK || detach_lamp(path, &lamp, &error) != KNT_OK ||
        knt_gltf_load(path, NULL, &asset, &error) != KNT_OK) {
        fprintf(stderr, "%s: %s\n", path, error.cause);
        return 1;
    }
    printf("%s has %zu nodes, and its lamp has shear %.2f.\n", path, asset->node_count,
           knt_skeleton_rest(asset->skeleton, lamp).shear.x);
    knt_gltf_destroy(asset);
    return 0;
}
