// A sprite that faces left aims its bow and lets an arrow go, which keeps its place and its flip.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node archer = knt_node_create(tree, KNT_ROOT);
    knt_node bow = knt_node_create(tree, archer);
    knt_node arrow = knt_node_create(tree, bow);
    knt_node2d_set_local_position(tree, archer, (knt_vec2){10, 0});
    knt_node2d_set_local_scale(tree, archer, (knt_vec2){-1, 1});
    knt_node2d_set_layer(tree, arrow, 1);

    const knt_vec2 apple = {6, 3};
    knt_node2d_look_at(tree, bow, apple, (knt_vec2){1, 0});
    knt_node_set_parent(tree, arrow, KNT_ROOT, KNT_KEEP_WORLD);
    knt_node2d_translate(tree, arrow, (knt_vec2){5, 0}, KNT_SPACE_SELF);

    knt_transform2d flight = knt_node2d_world_transform(tree, arrow);
    printf("The arrow is at (%.1f, %.1f) with scale (%.0f, %.0f), on layer %d.\n", flight.position.x,
           flight.position.y, flight.scale.x, flight.scale.y, (int)knt_node2d_layer(tree, arrow));

    knt_tree_destroy(tree);
    return knt_vec2_near(flight.position, apple, 1e-5f) &&
                   knt_vec2_near(flight.scale, (knt_vec2){-1, 1}, 1e-5f)
               ? 0
               : 1;
}
