// A bolt 1 mm from its ship, a million kilometers out, drawn relative to a camera nearby.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.large_world = true});
    knt_node ship = knt_node_create(tree, KNT_ROOT);
    knt_node bolt = knt_node_create(tree, ship);
    knt_node camera = knt_node_create(tree, KNT_ROOT);
    knt_node_set_precise_world_position(tree, ship, (knt_dvec3){1e9, 0, 0});
    knt_node_set_local_position(tree, bolt, (knt_vec3){0.001f, 0, 0});
    knt_node_set_precise_world_position(tree, camera, (knt_dvec3){1e9 - 2, 0, 0});

    // From here on, float world values are relative to the camera. Out here, floats alone are 64 m apart.
    knt_tree_set_origin(tree, knt_node_precise_world_position(tree, camera));
    knt_vec3 drawn = knt_mat4_position(knt_node_local_to_world(tree, bolt));
    printf("The bolt is %.5f m from the camera.\n", drawn.x);

    knt_tree_destroy(tree);
    return knt_vec3_near(drawn, (knt_vec3){2.001f, 0, 0}, 1e-5f) ? 0 : 1;
}
