// Faults that the random sequences found, each cut down to a few calls.
#include "test.h"

#include <kinetree/kinetree.h>

#define QUARTER_TURN 1.57079633f

static knt_node add(knt_tree *tree, knt_node parent, knt_vec3 scale, unsigned ignored) {
    knt_node node = knt_node_create(tree, parent);
    assert_ok(knt_node_set_local_scale(tree, node, scale));
    assert_ok(knt_node_set_inheritance(tree, node, ignored, KNT_KEEP_LOCAL));
    return node;
}

static void turn(knt_tree *tree, knt_node node, float angle) {
    assert_ok(knt_node_set_local_euler(tree, node, (knt_vec3){0, 0, angle}));
}

static knt_vec3 x_axis(knt_tree *tree, knt_node node) {
    return knt_mat4_x_axis(knt_node_local_to_world(tree, node));
}

TEST(a_child_that_keeps_its_size_follows_the_blended_turn_of_a_flat_parent) {
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.interpolation = true});
    knt_node parent = add(tree, KNT_ROOT, (knt_vec3){0, 0, 0}, 0);
    knt_node child = add(tree, parent, (knt_vec3){1, 1, 1}, KNT_IGNORE_SCALE);
    assert_ok(knt_tree_tick(tree));
    turn(tree, parent, QUARTER_TURN);
    knt_mat4 start = knt_node_interpolated_matrix(tree, child, 0);
    knt_mat4 midway = knt_node_interpolated_matrix(tree, child, 0.5f);
    assert_vec3_near(knt_mat4_x_axis(start), (knt_vec3){1, 0, 0}, 1e-6);
    assert_vec3_near(knt_mat4_x_axis(midway), (knt_vec3){0.7071068f, 0.7071068f, 0}, 1e-6);
    knt_tree_destroy(tree);
}

TEST(an_update_finds_the_turn_of_a_flat_parent_whose_own_parent_is_younger) {
    // The padding puts the three at each place in a block of the kernel, and keeps the tree from being
    // sorted.
    for (int padding = 200; padding < 216; padding++) {
        knt_tree *tree = knt_tree_create(NULL);
        knt_node top = knt_node_create(tree, KNT_ROOT);
        turn(tree, top, 1);
        for (int i = 0; i < padding; i++) {
            knt_node_create(tree, top);
        }
        assert_ok(knt_tree_update(tree));
        knt_node parent = add(tree, top, (knt_vec3){0, 0, 1}, 0);
        knt_node child = add(tree, parent, (knt_vec3){1, 1, 1}, KNT_IGNORE_SCALE);
        knt_node younger = add(tree, top, (knt_vec3){1, 1, 1}, KNT_IGNORE_ROTATION);
        turn(tree, younger, QUARTER_TURN);
        assert_ok(knt_node_set_parent(tree, parent, younger, KNT_KEEP_LOCAL));
        turn(tree, top, 2);
        assert_ok(knt_tree_update(tree));
        assert_vec3_near(x_axis(tree, child), (knt_vec3){0, 1, 0}, 1e-6);
        knt_tree_destroy(tree);
    }
}

TEST(a_flat_node_that_ignores_its_flat_parents_scale_passes_on_its_own_parts) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node top = add(tree, KNT_ROOT, (knt_vec3){-1, 1, 0}, 0);
    knt_node parent = add(tree, top, (knt_vec3){2, 1, 0}, KNT_IGNORE_SCALE);
    knt_node child = add(tree, parent, (knt_vec3){1, 1, 1}, KNT_IGNORE_MIRROR);
    // Seen in the mirror, the parent's quarter turn goes the other way.
    turn(tree, parent, QUARTER_TURN);
    assert_vec3_near(x_axis(tree, child), (knt_vec3){0, -2, 0}, 1e-6);
    knt_tree_destroy(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_that_keeps_its_size_follows_the_blended_turn_of_a_flat_parent),
        cmocka_unit_test(an_update_finds_the_turn_of_a_flat_parent_whose_own_parent_is_younger),
        cmocka_unit_test(a_flat_node_that_ignores_its_flat_parents_scale_passes_on_its_own_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
