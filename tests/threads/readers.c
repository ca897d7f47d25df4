// After an update any number of threads may call getters. ThreadSanitizer shows that none of them writes.
#include "twins.h"

enum {
    NODES = 1500,
    READERS = 8
};

typedef struct reading {
    knt_tree *tree;
    const knt_node *nodes;
    double sums[READERS];
} reading;

static double sum_of(const float *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (double)values[i] * (double)(i + 1);
    }
    return sum;
}

static double read_node(knt_tree *tree, knt_node node, knt_node other) {
    knt_mat4 m[7] = {knt_node_local_to_world(tree, node), knt_node_local_matrix(tree, node),
                     knt_node_interpolated_matrix(tree, node, 0.5f),
                     knt_transform_to_mat4(knt_node_world_transform(tree, node))};
    double sum = (double)knt_node_world_to_local(tree, node, &m[4]);
    sum += (double)knt_node_relative_matrix(tree, node, other, &m[5]);
    sum += (double)knt_tree_world_matrices(tree, &node, 1, KNT_LAYOUT_ROWS_4X4, &m[6], 0);
    for (size_t i = 0; i < COUNT_OF(m); i++) {
        sum += sum_of(m[i].m, 16);
    }
    knt_quat aim = knt_quat_identity();
    sum += (double)knt_node_look_rotation(tree, node, (knt_vec3){9, 9, 9}, NULL, &aim);
    float values[] = {aim.x,
                      knt_node_world_euler(tree, node).x,
                      knt_node_local_euler(tree, node).y,
                      knt_node_rotation_product(tree, node).z,
                      knt_node_scale_product(tree, node).y,
                      knt_node_forward(tree, node).x,
                      knt_node_point_to_world(tree, node, (knt_vec3){1, 2, 3}).y,
                      knt_node2d_world_angle(tree, node),
                      (float)knt_node_precise_world_position(tree, node).z,
                      (float)knt_node_is_mirrored(tree, node),
                      (float)knt_node_depth(tree, node),
                      (float)knt_node_sibling_index(tree, node),
                      (float)knt_node_index(knt_node_common_ancestor(tree, node, other))};
    return sum + sum_of(values, COUNT_OF(values));
}

static void read_all(void *context, uint32_t reader) {
    reading *r = context;
    for (size_t i = 0; i < NODES; i++) {
        r->sums[reader] += read_node(r->tree, r->nodes[i], r->nodes[i / 2]);
    }
}

static void assert_readers_agree(knt_tree_desc desc) {
    twins t;
    twins_open(&t, desc, TWIN_RANDOM, NODES);
    ON_BOTH(&t, knt_tree_update(tree))
    if (desc.interpolation) {
        ON_BOTH(&t, knt_tree_tick(tree))
    }
    ON_BOTH(&t, knt_node_set_local_euler(tree, t.nodes[7], (knt_vec3){1, 2, 3}))
    ON_BOTH(&t, knt_node_set_parent(tree, t.nodes[900], t.nodes[3], KNT_KEEP_LOCAL))
    ON_BOTH(&t, knt_tree_update(tree))

    reading alone = {.tree = t.single, .nodes = t.nodes};
    reading together = {.tree = t.threaded, .nodes = t.nodes};
    knt_jobs jobs = knt_pool_jobs(t.pool);
    jobs.run(jobs.user, read_all, &together, READERS);
    read_all(&alone, 0);
    for (size_t i = 0; i < READERS; i++) {
        assert_near(together.sums[i], alone.sums[0], 0);
    }
    twins_close(&t);
}

TEST(threads_read_an_updated_tree_at_once) {
    assert_readers_agree((knt_tree_desc){0});
}

TEST(threads_read_an_interpolated_large_world_at_once) {
    assert_readers_agree((knt_tree_desc){.interpolation = true, .large_world = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_read_an_updated_tree_at_once),
        cmocka_unit_test(threads_read_an_interpolated_large_world_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
