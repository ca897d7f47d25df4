// A name tag follows a character without turning, growing or being mirrored with it.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node character = knt_node_create(tree, KNT_ROOT);
    knt_node tag = knt_node_create(tree, character);
    knt_node_set_local_position(tree, tag, (knt_vec3){0, 2, 0});
    knt_node_set_inheritance(tree, tag, KNT_IGNORE_ROTATION | KNT_IGNORE_SCALE | KNT_IGNORE_MIRROR,
                             KNT_KEEP_LOCAL);

    knt_node_set_local_position(tree, character, (knt_vec3){5, 0, 0});
    knt_node_set_local_euler(tree, character, (knt_vec3){0, knt_radians(40), 0});
    knt_node_set_local_scale(tree, character, (knt_vec3){-3, 3, 3});

    // Its position still comes from the parent's whole matrix, so it stays above the giant's head.
    knt_mat4 world = knt_node_local_to_world(tree, tag);
    printf("The tag is %.1f up, at scale %.1f.\n", knt_mat4_position(world).y,
           knt_node_world_scale(tree, tag).x);

    knt_tree_destroy(tree);
    return knt_mat4_near(world, knt_mat4_translation((knt_vec3){5, 6, 0}), 1e-5f) ? 0 : 1;
}
