// Euler angles come back as they were set, so a slider or a dial never jumps.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node dial = knt_node_create(tree, KNT_ROOT);

    // Pitching on past straight down would flip yaw and roll if the angles were computed from the rotation.
    for (int click = 0; click < 10; click++) {
        knt_vec3 angles = knt_node_local_euler(tree, dial);
        angles.x += knt_radians(10);
        knt_node_set_local_euler(tree, dial, angles);
    }
    float as_set = knt_degrees(knt_node_local_euler(tree, dial).x);
    float computed = knt_degrees(knt_node_world_euler(tree, dial).x);
    float x_first = knt_degrees(knt_node_local_euler_ordered(tree, dial, KNT_EULER_XYZ).x);
    printf("Pitch: %.0f as set, %.0f computed in the order YXZ, %.0f in the order XYZ.\n", as_set, computed,
           x_first);

    knt_tree_destroy(tree);
    return knt_near(as_set, 100, 1e-3f) && knt_near(computed, 80, 1e-3f) && knt_near(x_first, 100, 1e-3f) ? 0
                                                                                                          : 1;
}
