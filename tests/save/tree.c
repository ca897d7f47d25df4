// Trees built in code, and the extension that brings them back.
#include "built_tree.h"
#include "files.h"
#include "turns.h"

#include <float.h>
#include <jansson.h>
#include <string.h>

#define assert_same_bits(type, a, b)                                                                         \
    do {                                                                                                     \
        type first = a;                                                                                      \
        type second = b;                                                                                     \
        assert_memory_equal(&first, &second, sizeof first);                                                  \
    } while (0)

static void assert_same_node(knt_tree *a, knt_node x, knt_tree *b, knt_node y) {
    knt_euler_order x_order = KNT_EULER_YXZ;
    knt_euler_order y_order = KNT_EULER_YXZ;
    assert_string_equal(knt_node_name(a, x), knt_node_name(b, y));
    assert_int_equal(knt_node_child_count(a, x), knt_node_child_count(b, y));
    assert_int_equal(knt_node_inheritance(a, x), knt_node_inheritance(b, y));
    assert_int_equal(knt_node2d_layer(a, x), knt_node2d_layer(b, y));
    assert_int_equal(knt_node_has_euler(a, x, &x_order), knt_node_has_euler(b, y, &y_order));
    assert_int_equal(x_order, y_order);
    assert_same_bits(knt_vec3, knt_node_local_euler_ordered(a, x, x_order),
                     knt_node_local_euler_ordered(b, y, x_order));
    assert_same_bits(knt_transform, knt_node_local_transform(a, x), knt_node_local_transform(b, y));
    assert_same_bits(knt_dvec3, knt_node_precise_local_position(a, x), knt_node_precise_local_position(b, y));
    assert_same_bits(knt_mat4, knt_node_local_to_world(a, x), knt_node_local_to_world(b, y));
}

// Saves the tree, and checks what we load and what a plain reader sees.
static void assert_round_trip(knt_tree *tree, bool large_world, const char *path) {
    assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, path, NULL, &failure));
    knt_tree *back = new_tree(large_world);
    const knt_gltf *asset = load(path);
    const knt_node *nodes = instantiate(asset, back, KNT_ROOT);
    const knt_mat4 *plain = plain_worlds(path);
    assert_int_equal(asset->warning_count, 0);
    assert_int_equal(knt_tree_node_count(back), knt_tree_node_count(tree));
    knt_node x = KNT_ROOT;
    knt_node y = KNT_ROOT;
    for (size_t i = 0; i < knt_tree_node_count(tree); i++) {
        x = knt_node_next(tree, x, KNT_ROOT);
        y = knt_node_next(back, y, KNT_ROOT);
        assert_true(knt_node_equal(y, nodes[i]));
        assert_same_node(tree, x, back, y);
        knt_mat4 world = knt_node_local_to_world(tree, x);
        assert_worlds(&plain[i], &world, 1, 2e-5);
    }
    assert_worlds(our_worlds(path, NONE, 0), plain, asset->node_count, 2e-5);
}

TEST(random_trees_come_back_with_the_same_bits) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        knt_tree *tree = new_tree(seed % 2);
        knt_node nodes[30];
        build_random_tree(tree, &(test_random){seed}, nodes, COUNT_OF(nodes));
        assert_round_trip(tree, seed % 2, seed % 3 ? "out/tree.gltf" : "out/tree.glb");
    }
}

TEST(saving_a_saved_tree_again_changes_no_byte) {
    knt_tree *tree = new_tree(true);
    knt_node nodes[60];
    build_random_tree(tree, &(test_random){7}, nodes, COUNT_OF(nodes));
    assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, "out/a.gltf", NULL, NULL));
    knt_tree *back = new_tree(true);
    instantiate(load("out/a.gltf"), back, KNT_ROOT);
    assert_ok(knt_gltf_save_tree(back, KNT_ROOT, "out/b.gltf", NULL, NULL));
    assert_same_files("out/a.gltf", "out/b.gltf");
    assert_true(
        json_equal(read_document("out/a.gltf"), read_document(save(edit("out/a.gltf"), "out/c.gltf"))));
}

TEST(extreme_floats_come_back) {
    const knt_vec3 values[] = {
        {-0.0f, FLT_MIN, FLT_TRUE_MIN}, {1e30f, -16777216, 0.1f}, {1e-7f, 123456.7f, 1e10f}};
    knt_tree *tree = new_tree(false);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_ok(knt_node_set_local_position(tree, knt_node_create(tree, KNT_ROOT), values[i]));
        assert_ok(knt_node_set_local_scale(tree, knt_node_create(tree, KNT_ROOT), values[i]));
    }
    assert_round_trip(tree, false, "out/tree.gltf");
}

TEST(a_plain_tree_needs_no_extension) {
    knt_tree *tree = new_tree(false);
    assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, "out/empty.gltf", NULL, NULL));
    assert_json("out/empty.gltf", "scenes", "[{}]");
    assert_json("out/empty.gltf", "nodes", NULL);

    knt_node top = knt_node_create(tree, KNT_ROOT);
    knt_node sun = knt_node_create(tree, top);
    assert_ok(knt_node_set_local_scale(tree, top, (knt_vec3){9, 9, 9}));
    assert_ok(knt_node_set_name(tree, sun, "sun"));
    assert_ok(knt_node_set_local_position(tree, knt_node_create(tree, sun), (knt_vec3){0.1f, 0, 10}));
    assert_ok(knt_gltf_save_tree(tree, top, "out/tree.gltf", NULL, NULL));
    assert_json("out/tree.gltf", "nodes", "[{'name':'sun','children':[1]},{'translation':[0.1,0,10]}]");
    assert_json("out/tree.gltf", "extensionsUsed", NULL);
}

TEST(shear_takes_one_helper_whatever_the_scale) {
    const knt_vec3 scales[] = {{1, 1, 1}, {1000, 1, 0.001f}, {0, 2, -1}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        knt_tree *tree = new_tree(false);
        knt_transform local = {{1, 2, 3}, turn_y(30), {-0.75f, 0.2f, 3}, scales[i]};
        assert_ok(knt_node_set_local_transform(tree, knt_node_create(tree, KNT_ROOT), local));
        assert_round_trip(tree, false, "out/tree.gltf");
        assert_json("out/tree.gltf", "scenes/0/nodes", "[1]");
        assert_json("out/tree.gltf", "nodes/1/children", "[0]");
        assert_json("out/tree.gltf", "nodes/2", NULL);
        assert_json("out/tree.gltf", "extensionsRequired", NULL);
        knt_vec3 expected = knt_mat4_z_axis(knt_transform_to_mat4(local));
        assert_vec3_near(knt_mat4_z_axis(plain_worlds("out/tree.gltf")[0]), expected,
                         2e-6 * fabsf(scales[i].z));
    }
}

TEST(a_millimetre_survives_a_million_kilometres_out) {
    knt_tree *tree = new_tree(true);
    knt_node ship = knt_node_create(tree, KNT_ROOT);
    assert_ok(knt_node_set_precise_local_position(tree, ship, (knt_dvec3){1000000000.001, 0, 0}));
    assert_ok(knt_tree_set_origin(tree, (knt_dvec3){1e9, 0, 0}));
    assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, "out/far.gltf", NULL, NULL));
    assert_json("out/far.gltf", "nodes/0/translation", "[1000000000.001,0.0,0.0]");
    knt_tree *back = new_tree(true);
    const knt_node *nodes = instantiate(load("out/far.gltf"), back, KNT_ROOT);
    assert_true(knt_node_precise_world_position(back, nodes[0]).x == 1000000000.001);
}

TEST(what_gltf_cannot_show_is_refused) {
    knt_tree *tree = new_tree(false);
    knt_node parent = knt_node_create(tree, KNT_ROOT);
    knt_node child = knt_node_create(tree, parent);
    assert_ok(knt_node_set_local_scale(tree, parent, (knt_vec3){0, 1, 1}));
    const unsigned flags[] = {KNT_IGNORE_SCALE, KNT_IGNORE_POSITION};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        assert_ok(knt_node_set_inheritance(tree, child, flags[i], KNT_KEEP_LOCAL));
        assert_refused(knt_gltf_save_tree(tree, KNT_ROOT, "out/a.glb", NULL, &failure), KNT_SINGULAR,
                       "flattened");
    }
    assert_ok(knt_node_set_local_shear(tree, parent, (knt_vec3){3e38f, 3e38f, 3e38f}));
    assert_refused(knt_gltf_save_tree(tree, KNT_ROOT, "out/a.glb", NULL, &failure), KNT_INVALID_ARGUMENT,
                   "range");
    assert_int_equal(count_files("out"), 0);
}

TEST(bad_arguments_are_refused) {
    knt_tree *tree = new_tree(false);
    knt_gltf_save_desc half = {.allocator.allocate = test_heap_allocator(NULL).allocate};
    assert_status(knt_gltf_save_tree(NULL, KNT_ROOT, "out/a.glb", NULL, NULL), KNT_INVALID_NODE);
    assert_status(knt_gltf_save_tree(tree, KNT_NO_NODE, "out/a.glb", NULL, NULL), KNT_INVALID_NODE);
    assert_status(knt_gltf_save_tree(tree, KNT_ROOT, NULL, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_save_tree(tree, KNT_ROOT, "out/a.glb", &half, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_editor_save(edit_json(GLTF("'scenes':[]")), "out/a.glb", &half, NULL),
                  KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_save_tree(tree, KNT_ROOT, "out/a.glb", &(knt_gltf_save_desc){.format = 3}, NULL),
                  KNT_INVALID_ARGUMENT);
}

static void save_a_chain(void *user) {
    knt_tree *tree = user;
    knt_node node = KNT_ROOT;
    for (int i = 0; i < 30000; i++) {
        node = knt_node_create(tree, node);
        assert_ok(knt_node_set_local_position(tree, node, (knt_vec3){1, 0, 0}));
    }
    assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, "out/chain.glb", NULL, NULL));
    knt_gltf_editor *editor = edit("out/chain.glb");
    assert_ok(knt_gltf_editor_reparent(editor, 29999, NONE, KNT_KEEP_WORLD, NULL));
    assert_json(save(editor, "out/chain.glb"), "nodes/29999/translation", "[30000.0,0,0]");
}

TEST(a_deep_chain_saves_on_a_small_stack) {
    test_on_small_stack(save_a_chain, new_tree(false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(random_trees_come_back_with_the_same_bits),
        FILE_TEST(saving_a_saved_tree_again_changes_no_byte),
        FILE_TEST(extreme_floats_come_back),
        FILE_TEST(a_plain_tree_needs_no_extension),
        FILE_TEST(shear_takes_one_helper_whatever_the_scale),
        FILE_TEST(a_millimetre_survives_a_million_kilometres_out),
        FILE_TEST(what_gltf_cannot_show_is_refused),
        FILE_TEST(bad_arguments_are_refused),
        FILE_TEST(a_deep_chain_saves_on_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
