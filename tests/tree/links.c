// Sibling order, walks and ancestry.
#include "scene.h"

typedef struct family {
    knt_node a, b, c, d, e, f;
} family;

// a(b(c d) e) f
static family add_family(knt_tree *tree) {
    family n;
    n.a = add_named(tree, KNT_ROOT, "a");
    n.f = add_named(tree, KNT_ROOT, "f");
    n.b = add_named(tree, n.a, "b");
    n.e = add_named(tree, n.a, "e");
    n.c = add_named(tree, n.b, "c");
    n.d = add_named(tree, n.b, "d");
    return n;
}

static void assert_walk(const knt_tree *tree, knt_node top, const char *letters) {
    char seen[16] = {0};
    size_t count = 0;
    for (knt_node node = knt_node_next(tree, top, top); !knt_node_is_none(node);
         node = knt_node_next(tree, node, top))
        seen[count++] = knt_node_name(tree, node)[0];
    assert_string_equal(seen, letters);
    assert_int_equal(knt_node_descendant_count(tree, top), count);
}

TREE_TEST(children_keep_the_order_of_their_creation) {
    assert_children(tree, KNT_ROOT, "");
    family n = add_family(tree);
    assert_ok(knt_tree_optimize(tree));
    assert_children(tree, KNT_ROOT, "af");
    assert_children(tree, n.a, "be");
    assert_children(tree, n.f, "");
    assert_no_node(knt_node_child(tree, n.a, 2));
    assert_no_node(knt_node_child(tree, n.a, UINT32_MAX));
    assert_int_equal(books.errors, 0);
}

TREE_TEST(a_walk_is_depth_first_and_stays_below_its_top) {
    assert_walk(tree, KNT_ROOT, "");
    family n = add_family(tree);
    assert_walk(tree, KNT_ROOT, "abcdef");
    assert_walk(tree, n.b, "cd");
    assert_walk(tree, n.c, "");
    assert_node_equal(knt_node_skip(tree, n.b, n.a), n.e);
    assert_node_equal(knt_node_skip(tree, n.d, KNT_ROOT), n.e);
    assert_no_node(knt_node_skip(tree, n.e, n.a));
    assert_no_node(knt_node_skip(tree, n.a, n.a));
    assert_no_node(knt_node_skip(tree, KNT_ROOT, KNT_ROOT));
}

TREE_TEST(a_walk_from_outside_its_top_still_ends) {
    family n = add_family(tree);
    assert_no_node(knt_node_next(tree, n.f, n.b));
}

TREE_TEST(ancestry_is_strict_and_root_is_above_all) {
    family n = add_family(tree);
    assert_int_equal(knt_node_depth(tree, n.a), 0);
    assert_int_equal(knt_node_depth(tree, n.d), 2);
    assert_node_equal(knt_node_root(tree, n.d), n.a);
    assert_node_equal(knt_node_root(tree, n.f), n.f);
    assert_true(knt_node_is_ancestor(tree, n.a, n.d));
    assert_true(knt_node_is_ancestor(tree, KNT_ROOT, n.a));
    assert_false(knt_node_is_ancestor(tree, n.d, n.a));
    assert_false(knt_node_is_ancestor(tree, n.a, n.a));
    assert_false(knt_node_is_ancestor(tree, n.e, n.d));
}

TREE_TEST(a_common_ancestor_may_be_one_of_the_two) {
    family n = add_family(tree);
    assert_node_equal(knt_node_common_ancestor(tree, n.c, n.d), n.b);
    assert_node_equal(knt_node_common_ancestor(tree, n.e, n.d), n.a);
    assert_node_equal(knt_node_common_ancestor(tree, n.d, n.b), n.b);
    assert_node_equal(knt_node_common_ancestor(tree, n.c, n.c), n.c);
    assert_node_equal(knt_node_common_ancestor(tree, n.c, n.f), KNT_ROOT);
}

TREE_TEST(a_sibling_index_is_where_the_node_ends_up) {
    knt_node a = add_named(tree, KNT_ROOT, "a");
    add_named(tree, KNT_ROOT, "b");
    add_named(tree, KNT_ROOT, "c");
    knt_node d = add_named(tree, KNT_ROOT, "d");
    assert_ok(knt_node_set_sibling_index(tree, a, 2));
    assert_children(tree, KNT_ROOT, "bcad");
    assert_ok(knt_node_set_sibling_index(tree, a, 2));
    assert_ok(knt_node_set_sibling_index(tree, d, 0));
    assert_children(tree, KNT_ROOT, "dbca");
    assert_ok(knt_node_set_sibling_index(tree, d, UINT32_MAX));
    assert_children(tree, KNT_ROOT, "bcad");
}

TREE_TEST(inserting_moves_a_node_to_a_place_among_new_or_old_siblings) {
    family n = add_family(tree);
    assert_ok(knt_node_insert(tree, n.f, n.b, 1, KNT_KEEP_WORLD));
    assert_children(tree, n.b, "cfd");
    assert_ok(knt_node_insert(tree, n.c, n.b, 7, KNT_KEEP_WORLD));
    assert_children(tree, n.b, "fdc");
    assert_ok(knt_node_insert(tree, n.b, KNT_ROOT, 0, KNT_KEEP_LOCAL));
    assert_walk(tree, KNT_ROOT, "bfdcae");
    assert_ok(knt_node_insert(tree, n.d, n.e, 0, KNT_KEEP_LOCAL));
    assert_children(tree, n.e, "d");
    assert_refused(KNT_CYCLE, knt_node_insert(tree, n.a, n.d, 0, KNT_KEEP_LOCAL));
}

TREE_TEST(a_new_parent_takes_the_node_last_and_the_same_parent_changes_nothing) {
    family n = add_family(tree);
    assert_ok(knt_node_set_parent(tree, n.c, n.b, KNT_KEEP_WORLD));
    assert_children(tree, n.b, "cd");
    assert_ok(knt_node_set_parent(tree, n.c, n.a, KNT_KEEP_WORLD));
    assert_children(tree, n.a, "bec");
    assert_children(tree, n.b, "d");
}

TREE_TEST(a_dissolved_nodes_children_take_its_place) {
    family n = add_family(tree);
    assert_ok(knt_node_dissolve(tree, n.b, KNT_KEEP_LOCAL));
    assert_false(knt_node_is_valid(tree, n.b));
    assert_children(tree, n.a, "cde");
    assert_ok(knt_node_set_sibling_index(tree, n.a, 1));
    assert_ok(knt_node_dissolve(tree, n.a, KNT_KEEP_WORLD));
    assert_ok(knt_node_dissolve(tree, n.d, KNT_KEEP_WORLD));
    assert_children(tree, KNT_ROOT, "fce");
    assert_int_equal(knt_tree_node_count(tree), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_keep_the_order_of_their_creation),
        cmocka_unit_test(a_walk_is_depth_first_and_stays_below_its_top),
        cmocka_unit_test(a_walk_from_outside_its_top_still_ends),
        cmocka_unit_test(ancestry_is_strict_and_root_is_above_all),
        cmocka_unit_test(a_common_ancestor_may_be_one_of_the_two),
        cmocka_unit_test(a_sibling_index_is_where_the_node_ends_up),
        cmocka_unit_test(inserting_moves_a_node_to_a_place_among_new_or_old_siblings),
        cmocka_unit_test(a_new_parent_takes_the_node_last_and_the_same_parent_changes_nothing),
        cmocka_unit_test(a_dissolved_nodes_children_take_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
