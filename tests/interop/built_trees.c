// Usage: built_trees FOLDER. Saves random trees built in code, for other readers to look at.
#include "built_tree.h"

#include <stdio.h>

#include <kinetree/gltf_save.h>

int main(int argc, char **argv) {
    knt_status status = argc == 2 ? KNT_OK : KNT_INVALID_ARGUMENT;
    for (unsigned seed = 1; seed <= 8 && status == KNT_OK; seed++) {
        knt_tree *tree = knt_tree_create(&(knt_tree_desc){.large_world = true});
        knt_node nodes[40];
        build_random_tree(tree, &(test_random){seed}, nodes, COUNT_OF(nodes));
        char path[4096];
        snprintf(path, sizeof path, "%s/%u.%s", argv[1], seed, seed % 2 ? "gltf" : "glb");
        status = knt_gltf_save_tree(tree, KNT_ROOT, path, NULL, NULL);
        knt_tree_destroy(tree);
    }
    return status != KNT_OK;
}
