#include "built_tree.h"

#include <stdio.h>

static float random_scale(test_random *random) {
    float size = test_random_float(random, 0.6f, 1.6f);
    return test_random_below(random, 4) == 0 ? -size : size;
}

knt_transform random_transform(test_random *random) {
    knt_transform transform = knt_transform_identity();
    transform.position = test_random_vec3(random, -5, 5);
    transform.rotation = test_random_quat(random);
    transform.scale.x = random_scale(random);
    transform.scale.y = random_scale(random);
    transform.scale.z = random_scale(random);
    return transform;
}

static void decorate(knt_tree *tree, test_random *random, knt_node node) {
    uint32_t features = test_random_below(random, 1u << 12);
    knt_vec3 v = test_random_vec3(random, -1, 1);
    char name[32];
    snprintf(name, sizeof name, "nœud \"%u\"\t\\/", (unsigned)features);
    if ((features & 0x3) == 0)
        assert_ok(knt_node_set_local_shear(tree, node, v));
    if ((features & 0xC) == 0)
        assert_ok(knt_node_set_inheritance(tree, node, test_random_below(random, 16), KNT_KEEP_LOCAL));
    if ((features & 0x30) == 0)
        assert_ok(knt_node_set_local_euler_ordered(tree, node, knt_vec3_scale(v, 20), features % 6));
    if ((features & 0xC0) == 0)
        assert_ok(knt_node_set_precise_local_position(tree, node, (knt_dvec3){v.x / 3.0, 0.1, v.z}));
    if ((features & 0x300) == 0)
        assert_ok(knt_node2d_set_layer(tree, node, (int32_t)features - 2000));
    if ((features & 0xC00) != 0)
        assert_ok(knt_node_set_name(tree, node, name));
}

void build_random_tree(knt_tree *tree, test_random *random, knt_node *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool is_top = i == 0 || test_random_below(random, 5) == 0;
        nodes[i] = knt_node_create(tree, is_top ? KNT_ROOT : nodes[test_random_below(random, i)]);
        assert_ok(knt_node_set_local_transform(tree, nodes[i], random_transform(random)));
        decorate(tree, random, nodes[i]);
    }
}
