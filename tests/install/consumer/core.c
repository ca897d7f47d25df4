// Prints "10 0 -2": a quarter turn about +Y takes the child's +X to -Z.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node parent = knt_node_create(tree, KNT_ROOT);
    knt_node child = knt_node_create(tree, parent);
    knt_node_set_local_position(tree, parent, (knt_vec3){10, 0, 0});
    knt_node_set_local_euler(tree, parent, (knt_vec3){0, knt_radians(90), 0});
    knt_node_set_local_position(tree, child, (knt_vec3){2, 0, 0});
    knt_tree_update(tree);

    knt_vec3 at = knt_node_world_position(tree, child);
    printf("%ld %ld %ld\n", lroundf(at.x), lroundf(at.y), lroundf(at.z));
    knt_tree_destroy(tree);
    return 0;
}
