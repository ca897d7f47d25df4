// Very deep chains on a small stack. Time that is quadratic in depth would run into the test's time limit.
#include "scene.h"

#include <stdlib.h>

static knt_node *grow_chain(knt_tree *tree, uint32_t length, bool read_each) {
    knt_node *chain = malloc(length * sizeof *chain);
    for (uint32_t i = 0; i < length; i++) {
        chain[i] = knt_node_create(tree, i ? chain[i - 1] : KNT_ROOT);
        assert_ok(knt_node_set_local_position(tree, chain[i], (knt_vec3){1, 0, 0}));
        if (read_each)
            assert_near(knt_node_world_position(tree, chain[i]).x, i + 1, 0);
    }
    return chain;
}

static void update_and_destroy_a_million(void *user) {
    enum {
        LENGTH = 1000000
    };
    knt_tree *tree = user;
    knt_node *chain = grow_chain(tree, LENGTH, false);
    assert_near(knt_node_world_position(tree, chain[LENGTH - 1]).x, LENGTH, 0);
    assert_ok(knt_node_set_local_position(tree, chain[0], (knt_vec3){2, 0, 0}));
    assert_ok(knt_tree_update(tree));
    assert_near(knt_node_world_position(tree, chain[LENGTH - 1]).x, LENGTH + 1, 0);
    assert_ok(knt_node_destroy(tree, chain[0]));
    assert_int_equal(knt_tree_node_count(tree), 0);
    free(chain);
}

static void read_a_million_in_any_order(void *user) {
    enum {
        LENGTH = 1000000
    };
    knt_tree *tree = user;
    knt_node *chain = grow_chain(tree, LENGTH, true);
    // Each stride is coprime to the length, so it visits every node: downwards, upwards and scattered.
    const uint32_t strides[] = {1, LENGTH - 1, 618033};
    for (uint32_t pass = 0; pass < COUNT_OF(strides); pass++) {
        assert_ok(knt_node_set_local_position(tree, chain[0], (knt_vec3){(float)pass + 2, 0, 0}));
        for (uint32_t i = 0, at = 0; i < LENGTH; i++, at = (at + strides[pass]) % LENGTH)
            assert_near(knt_node_world_position(tree, chain[at]).x, at + pass + 2, 0);
    }
    assert_true(knt_tree_computed_count(tree) <= 5 * (uint64_t)LENGTH);
    free(chain);
}

enum {
    DEEP = 60000
};

static void describe_and_copy(knt_tree *tree, knt_node top, knt_node leaf) {
    assert_int_equal(knt_node_depth(tree, leaf), DEEP - 1);
    assert_node_equal(knt_node_common_ancestor(tree, leaf, top), top);
    assert_ok(knt_node_set_name(tree, leaf, "leaf"));
    assert_node_equal(knt_node_find(tree, top, "leaf"), leaf);
    size_t size = knt_node_path(tree, leaf, top, NULL, 0) + 1;
    char *path = malloc(size);
    knt_node_path(tree, leaf, top, path, size);
    assert_true(knt_node_dump(tree, top, NULL, 0) < 200 * (size_t)DEEP);
    knt_node copy;
    assert_ok(knt_node_clone(tree, top, leaf, KNT_KEEP_LOCAL, NULL, &copy));
    assert_near(knt_node_world_position(tree, knt_node_find_path(tree, copy, path)).x, 2 * DEEP, 0);
    free(path);
}

static void use_every_feature(void *user) {
    knt_tree *tree = user;
    knt_node *chain = grow_chain(tree, DEEP, false);
    knt_node leaf = chain[DEEP - 1];
    describe_and_copy(tree, chain[0], leaf);
    knt_watcher *watcher = knt_watcher_create(tree);
    assert_ok(knt_watcher_add(watcher, leaf));
    assert_ok(knt_tree_tick(tree));
    assert_ok(knt_node_translate(tree, chain[0], (knt_vec3){2, 0, 0}, KNT_SPACE_WORLD));
    knt_mat4 between;
    assert_ok(knt_tree_interpolated_matrices(tree, &leaf, 1, 0.5f, KNT_LAYOUT_COLUMNS_4X4, &between, 0));
    assert_near(between.m[12], DEEP + 1, 0);
    assert_near(knt_node_interpolated_matrix(tree, leaf, 0.5f).m[12], DEEP + 1, 0);
    knt_node changed;
    assert_int_equal(knt_watcher_drain(watcher, &changed, 1), 1);
    assert_status(knt_node_set_parent(tree, chain[0], leaf, KNT_KEEP_WORLD), KNT_CYCLE);
    assert_ok(knt_tree_optimize(tree));
    free(chain);
}

static void work_on_every_node(void *user) {
    knt_tree *tree = user;
    knt_node *chain = grow_chain(tree, DEEP, false);
    knt_vec3 *positions = malloc(DEEP * sizeof *positions);
    for (uint32_t i = 0; i < DEEP; i++) {
        positions[i] = (knt_vec3){0, (float)i, 0};
        assert_ok(knt_node_set_inheritance(tree, chain[i], KNT_IGNORE_SCALE, KNT_KEEP_LOCAL));
    }
    assert_ok(knt_tree_set_world_parts(tree, chain, &(knt_parts_desc){.positions = {positions, 0}}, DEEP));
    assert_ok(knt_node_set_local_rotation(tree, chain[0], (knt_quat){0, 1, 0, 0}));
    for (uint32_t i = DEEP; i-- > 0;)
        assert_transform_near(knt_node_world_transform(tree, chain[i]),
                              (knt_transform){positions[i], {0, 1, 0, 0}, {0, 0, 0}, {1, 1, 1}}, 0);
    free(positions);
    free(chain);
}

static void on_a_small_stack(const knt_tree_desc *desc, void (*body)(void *tree)) {
    knt_tree *tree = knt_tree_create(desc);
    test_on_small_stack(body, tree);
    knt_tree_destroy(tree);
}

TEST(a_chain_of_a_million_updates_and_is_destroyed) {
    on_a_small_stack(NULL, update_and_destroy_a_million);
}

TEST(reading_a_whole_chain_takes_linear_time) {
    on_a_small_stack(NULL, read_a_million_in_any_order);
}

TEST(no_feature_recurses_on_depth) {
    on_a_small_stack(&(knt_tree_desc){.interpolation = true}, use_every_feature);
    on_a_small_stack(&(knt_tree_desc){.interpolation = true, .large_world = true}, use_every_feature);
}

TEST(world_writes_and_parts_of_a_whole_chain_take_linear_time) {
    on_a_small_stack(NULL, work_on_every_node);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_a_million_updates_and_is_destroyed),
        cmocka_unit_test(reading_a_whole_chain_takes_linear_time),
        cmocka_unit_test(no_feature_recurses_on_depth),
        cmocka_unit_test(world_writes_and_parts_of_a_whole_chain_take_linear_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
