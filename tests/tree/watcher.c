#include "scene.h"

static knt_node add_watched(knt_tree *tree, knt_watcher *watcher, knt_node parent, const char *name) {
    knt_node node = add_named(tree, parent, name);
    assert_ok(knt_watcher_add(watcher, node));
    return node;
}

static void nudge(knt_tree *tree, knt_node node) {
    assert_ok(knt_node_translate(tree, node, (knt_vec3){1, 0, 0}, KNT_SPACE_PARENT));
}

// Drains the watcher and compares the one-letter names, in alphabetical order.
static void assert_changed(knt_tree *tree, knt_watcher *watcher, const char *letters) {
    knt_node changed[8];
    size_t count = knt_watcher_drain(watcher, changed, COUNT_OF(changed));
    char sorted[COUNT_OF(changed) + 1] = {0};
    size_t length = 0;
    for (int letter = 'a'; letter <= 'z'; letter++) {
        for (size_t i = 0; i < count; i++) {
            if (knt_node_name(tree, changed[i])[0] == letter)
                sorted[length++] = (char)letter;
        }
    }
    assert_string_equal(sorted, letters);
    assert_int_equal(count, length);
}

TREE_TEST(watched_nodes_that_moved_are_reported_once) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node unwatched = add_named(tree, KNT_ROOT, "u");
    knt_node a = add_watched(tree, watcher, unwatched, "a");
    add_watched(tree, watcher, a, "b");
    add_watched(tree, watcher, KNT_ROOT, "c");
    assert_changed(tree, watcher, "");
    nudge(tree, unwatched);
    nudge(tree, a);
    assert_changed(tree, watcher, "ab");
    assert_changed(tree, watcher, "");
}

TREE_TEST(neither_reads_nor_updates_hide_a_change) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node top = add_plain(tree, KNT_ROOT);
    knt_node a = add_watched(tree, watcher, top, "a");
    nudge(tree, top);
    assert_near(knt_node_world_position(tree, a).x, 1, 0);
    assert_ok(knt_tree_update(tree));
    assert_ok(knt_tree_optimize(tree));
    assert_ok(knt_watcher_add(watcher, a));
    assert_changed(tree, watcher, "a");
}

TREE_TEST(each_watcher_drains_at_its_own_pace) {
    knt_watcher *watchers[40];
    knt_node a = add_named(tree, KNT_ROOT, "a");
    for (size_t i = 0; i < COUNT_OF(watchers); i++) {
        watchers[i] = knt_watcher_create(tree);
        assert_ok(knt_watcher_add(watchers[i], a));
    }
    for (size_t i = 0; i < COUNT_OF(watchers); i++) {
        size_t which = i * 7 % COUNT_OF(watchers);
        if (i % 2 == 0)
            nudge(tree, a);
        assert_changed(tree, watchers[which], "a");
        assert_changed(tree, watchers[which], "");
        knt_watcher_destroy(watchers[which]);
    }
}

TREE_TEST(a_node_that_is_back_where_it_was_is_not_reported) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node a = add_watched(tree, watcher, KNT_ROOT, "a");
    nudge(tree, a);
    assert_ok(knt_tree_update(tree));
    assert_ok(knt_node_set_local_position(tree, a, (knt_vec3){0, 0, 0}));
    assert_changed(tree, watcher, "");
}

TREE_TEST(structural_edits_count_when_they_move_a_node) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node parent = add_at(tree, KNT_ROOT, (knt_vec3){4, 0, 0});
    knt_node a = add_watched(tree, watcher, KNT_ROOT, "a");
    assert_ok(knt_node_set_parent(tree, a, parent, KNT_KEEP_LOCAL));
    assert_changed(tree, watcher, "a");
    assert_ok(knt_node_set_inheritance(tree, a, KNT_IGNORE_POSITION, KNT_KEEP_LOCAL));
    assert_changed(tree, watcher, "a");
    assert_ok(knt_node_set_inheritance(tree, a, 0, KNT_KEEP_WORLD));
    assert_changed(tree, watcher, "");
    assert_ok(knt_node_dissolve(tree, parent, KNT_KEEP_LOCAL));
    assert_changed(tree, watcher, "a");
}

TREE_TEST(what_does_not_fit_waits_for_the_next_drain) {
    enum {
        COUNT = 1000
    };
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node top = add_plain(tree, KNT_ROOT);
    for (int i = 0; i < COUNT; i++)
        add_watched(tree, watcher, top, "");
    nudge(tree, top);
    assert_int_equal(knt_watcher_drain(watcher, NULL, 0), 0);
    knt_node changed[64];
    size_t total = 0;
    for (size_t count; (count = knt_watcher_drain(watcher, changed, 64)) > 0; total += count) {
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(knt_node_user_data(tree, changed[i]), 0);
            assert_ok(knt_node_set_user_data(tree, changed[i], 1));
        }
    }
    assert_int_equal(total, COUNT);
}

TREE_TEST(a_busy_node_does_not_starve_the_others_of_a_small_drain) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node top = add_plain(tree, KNT_ROOT);
    for (int i = 0; i < 5; i++)
        add_watched(tree, watcher, top, "");
    for (int i = 0; i < 5; i++) {
        nudge(tree, top);
        knt_node changed;
        assert_int_equal(knt_watcher_drain(watcher, &changed, 1), 1);
        assert_int_equal(knt_node_user_data(tree, changed), 0);
        assert_ok(knt_node_set_user_data(tree, changed, 1));
    }
}

TREE_TEST(removed_and_destroyed_nodes_are_forgotten) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node top = add_plain(tree, KNT_ROOT);
    knt_node a = add_watched(tree, watcher, top, "a");
    knt_node b = add_watched(tree, watcher, top, "b");
    knt_node c = add_watched(tree, watcher, top, "c");
    nudge(tree, top);
    assert_ok(knt_tree_update(tree));
    assert_ok(knt_watcher_remove(watcher, a));
    assert_ok(knt_watcher_remove(watcher, a));
    assert_ok(knt_node_destroy(tree, b));
    knt_node heir = add_named(tree, top, "h");
    nudge(tree, heir);
    assert_false(knt_watcher_has(watcher, a) || knt_watcher_has(watcher, heir));
    assert_true(knt_watcher_has(watcher, c));
    assert_changed(tree, watcher, "c");
    assert_ok(knt_watcher_add(watcher, a));
    assert_changed(tree, watcher, "");
}

TREE_TEST(a_watcher_does_not_hear_of_its_own_writes) {
    knt_watcher *physics = knt_watcher_create(tree);
    knt_watcher *renderer = knt_watcher_create(tree);
    knt_node a = add_watched(tree, physics, KNT_ROOT, "a");
    add_watched(tree, physics, a, "b");
    knt_node c = add_watched(tree, physics, a, "c");
    knt_node d = add_watched(tree, physics, KNT_ROOT, "d");
    knt_node e = add_watched(tree, physics, KNT_ROOT, "e");
    assert_ok(knt_watcher_add(renderer, a));
    nudge(tree, d);
    assert_ok(knt_watcher_begin_writes(physics));
    assert_ok(
        knt_tree_set_world_parts(tree, &c, &(knt_parts_desc){.positions = {&(knt_vec3){0, 3, 0}, 0}}, 1));
    assert_ok(knt_tree_update(tree));
    nudge(tree, a);
    nudge(tree, d);
    knt_quat turn = turn_x(10);
    assert_ok(knt_tree_set_local_rotations(tree, &e, &turn, 1));
    assert_ok(knt_watcher_end_writes(physics));
    assert_changed(tree, physics, "bd");
    assert_changed(tree, renderer, "a");
    nudge(tree, a);
    assert_changed(tree, physics, "abc");
}

TREE_TEST(own_writes_come_in_pairs_from_one_watcher_at_a_time) {
    knt_watcher *one = knt_watcher_create(tree);
    knt_watcher *other = knt_watcher_create(tree);
    assert_refused(KNT_INVALID_ARGUMENT, knt_watcher_end_writes(one));
    assert_ok(knt_watcher_begin_writes(one));
    assert_refused(KNT_INVALID_ARGUMENT, knt_watcher_begin_writes(one));
    assert_refused(KNT_INVALID_ARGUMENT, knt_watcher_begin_writes(other));
    assert_refused(KNT_INVALID_ARGUMENT, knt_watcher_end_writes(other));
    knt_watcher_destroy(one);
    assert_ok(knt_watcher_begin_writes(other));
}

TREE_TEST(watchers_refuse_null_and_dead_handles) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node dead = dead_node(tree);
    knt_node node = add_plain(tree, KNT_ROOT);
    assert_refused(KNT_INVALID_NODE, knt_watcher_add(watcher, dead));
    assert_refused(KNT_INVALID_NODE, knt_watcher_remove(watcher, KNT_ROOT));
    assert_reported(KNT_INVALID_ARGUMENT, knt_watcher_drain(watcher, NULL, 1) == 0);
    assert_false(knt_watcher_has(watcher, dead));
    assert_null(knt_watcher_create(NULL));
    assert_int_not_equal(knt_watcher_add(NULL, node), KNT_OK);
    assert_int_not_equal(knt_watcher_remove(NULL, node), KNT_OK);
    assert_int_not_equal(knt_watcher_begin_writes(NULL), KNT_OK);
    assert_int_not_equal(knt_watcher_end_writes(NULL), KNT_OK);
    assert_int_equal(knt_watcher_drain(NULL, &node, 1), 0);
    assert_false(knt_watcher_has(NULL, node));
    knt_watcher_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(watched_nodes_that_moved_are_reported_once),
        cmocka_unit_test(neither_reads_nor_updates_hide_a_change),
        cmocka_unit_test(each_watcher_drains_at_its_own_pace),
        cmocka_unit_test(a_node_that_is_back_where_it_was_is_not_reported),
        cmocka_unit_test(structural_edits_count_when_they_move_a_node),
        cmocka_unit_test(what_does_not_fit_waits_for_the_next_drain),
        cmocka_unit_test(a_busy_node_does_not_starve_the_others_of_a_small_drain),
        cmocka_unit_test(removed_and_destroyed_nodes_are_forgotten),
        cmocka_unit_test(a_watcher_does_not_hear_of_its_own_writes),
        cmocka_unit_test(own_writes_come_in_pairs_from_one_watcher_at_a_time),
        cmocka_unit_test(watchers_refuse_null_and_dead_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
