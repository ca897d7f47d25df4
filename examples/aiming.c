// A turret on a stretched hull: its base only yaws, and its barrel follows at a limited rate.
#include <kinetree/kinetree.h>

#include <stdio.h>

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node hull = knt_node_create(tree, KNT_ROOT);
    knt_node base = knt_node_create(tree, hull);
    knt_node barrel = knt_node_create(tree, base);
    knt_node_set_local_scale(tree, hull, (knt_vec3){3, 1, 1});

    const knt_vec3 target = {30, 20, 40};
    knt_node_look_at(tree, base, target, &(knt_look_desc){.yaw_only = true});
    for (int frame = 0; frame < 60; frame++) {
        knt_quat aimed;
        if (knt_node_look_rotation(tree, barrel, target, NULL, &aimed) == KNT_OK)
            knt_node_rotate_towards(tree, barrel, aimed, knt_radians(1));
    }

    float miss = knt_vec3_angle(knt_node_forward(tree, barrel), target);
    bool upright = knt_vec3_near(knt_node_up(tree, base), (knt_vec3){0, 1, 0}, 1e-5f);
    printf("The barrel misses by %.3f degrees.\n", knt_degrees(miss));

    knt_tree_destroy(tree);
    return miss < 1e-5f && upright ? 0 : 1;
}
