// A wheel is simulated 4 times a second and drawn 60 times; the valve on its rim stays on the circle.
#include <kinetree/kinetree.h>

#include <stdio.h>

enum {
    FRAMES_PER_STEP = 15
};

int main(void) {
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.interpolation = true});
    knt_node wheel = knt_node_create(tree, KNT_ROOT);
    knt_node valve = knt_node_create(tree, wheel);
    knt_node_set_local_position(tree, valve, (knt_vec3){1, 0, 0});

    float worst = 0;
    for (int frame = 0; frame < 60; frame++) {
        if (frame % FRAMES_PER_STEP == 0) {
            knt_tree_tick(tree);
            knt_node2d_rotate(tree, wheel, knt_radians(90));
        }
        float fraction = (float)(frame % FRAMES_PER_STEP) / FRAMES_PER_STEP;
        knt_vec3 drawn = knt_mat4_position(knt_node_interpolated_matrix(tree, valve, fraction));

        float angle = knt_radians(6.0f * (float)frame);
        worst = fmaxf(worst, knt_vec3_distance(drawn, (knt_vec3){knt_cos(angle), knt_sin(angle), 0}));
    }
    printf("The valve strays at most %.6f from a smooth turn.\n", worst);

    knt_tree_destroy(tree);
    return worst < 1e-5f ? 0 : 1;
}
