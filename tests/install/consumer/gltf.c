// Prints "hand 1 2 3", the name and position of a file's only node.
#include <kinetree/gltf.h>
#include <kinetree/kinetree.h>

#include <stdio.h>

static const char file[] = "{\"asset\": {\"version\": \"2.0\"},"
                           " \"nodes\": [{\"name\": \"hand\", \"translation\": [1, 2, 3]}]}";

int main(void) {
    knt_gltf *asset;
    if (knt_gltf_load_memory(file, sizeof file - 1, NULL, &asset, NULL) != KNT_OK)
        return 1;
    knt_tree *tree = knt_tree_create(NULL);
    knt_node hand = KNT_NO_NODE;
    knt_gltf_instantiate(asset, tree, KNT_ROOT, NULL, &hand);

    knt_vec3 at = knt_node_world_position(tree, hand);
    printf("%s %g %g %g\n", knt_node_name(tree, hand), at.x, at.y, at.z);
    knt_tree_destroy(tree);
    knt_gltf_destroy(asset);
    return 0;
}
