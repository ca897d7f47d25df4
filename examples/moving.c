// A ship flies along its own nose, and a drone swings around it.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    const knt_vec3 up = {0, 1, 0};
    knt_tree *tree = knt_tree_create(NULL);
    knt_node ship = knt_node_create(tree, KNT_ROOT);
    knt_node_rotate(tree, ship, knt_quat_from_axis_angle(up, knt_radians(90)), KNT_SPACE_SELF);
    knt_node_translate(tree, ship, (knt_vec3){0, 0, 10}, KNT_SPACE_SELF);
    knt_vec3 ship_position = knt_node_world_position(tree, ship);

    knt_node drone = knt_node_create(tree, KNT_ROOT);
    knt_node_set_world_position(tree, drone, (knt_vec3){10, 0, 2});
    knt_node_rotate_around(tree, drone, ship_position, up, knt_radians(90));

    // The drone is now ahead of the ship, which is +Z as the ship sees it.
    knt_transform seen = knt_transform_identity();
    knt_node_relative_transform(tree, drone, ship, &seen);
    printf("The ship is at x = %.1f, with the drone %.1f ahead.\n", ship_position.x, seen.position.z);

    knt_tree_destroy(tree);
    return knt_vec3_near(ship_position, (knt_vec3){10, 0, 0}, 1e-5f) &&
                   knt_vec3_near(seen.position, (knt_vec3){0, 0, 2}, 1e-5f)
               ? 0
               : 1;
}
