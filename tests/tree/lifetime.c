// Trees, handles, destruction and the callbacks.
#include "scene.h"

typedef struct obituary {
    char letters[16];
    float positions[16];
    size_t count;
    knt_node bystander;
} obituary;

static void note_death(void *user, knt_tree *tree, knt_node node) {
    obituary *deaths = user;
    deaths->positions[deaths->count] = knt_node_world_position(tree, node).x;
    deaths->letters[deaths->count++] = knt_node_name(tree, node)[0];
}

static void meddle(void *user, knt_tree *tree, knt_node node) {
    obituary *deaths = user;
    deaths->count++;
    assert_no_node(knt_node_create(tree, node));
    if (!knt_node_is_valid(tree, deaths->bystander))
        return;
    assert_status(knt_node_destroy(tree, deaths->bystander), KNT_UNSUPPORTED);
    assert_status(knt_node_dissolve(tree, deaths->bystander, KNT_KEEP_LOCAL), KNT_UNSUPPORTED);
    assert_status(knt_node_set_parent(tree, deaths->bystander, node, KNT_KEEP_LOCAL), KNT_UNSUPPORTED);
    assert_status(knt_node_set_sibling_index(tree, deaths->bystander, 0), KNT_UNSUPPORTED);
    assert_status(knt_node_clone(tree, node, KNT_ROOT, KNT_KEEP_LOCAL, NULL, NULL), KNT_UNSUPPORTED);
    assert_ok(knt_node_set_local_position(tree, deaths->bystander, (knt_vec3){7, 0, 0}));
}

TEST(a_tree_needs_no_options) {
    knt_tree *tree = knt_tree_create(NULL);
    assert_int_equal(knt_tree_node_count(tree), 0);
    assert_int_equal(knt_tree_isa(tree), knt_isa_best());
    assert_ok(knt_tree_update(tree));
    assert_ok(knt_tree_optimize(tree));
    assert_status(knt_node_destroy(tree, KNT_NO_NODE), KNT_INVALID_NODE);
    knt_tree_destroy(tree);
    knt_tree_destroy(NULL);
}

TEST(bad_options_give_no_tree) {
    knt_tree_desc half_an_allocator = scene_desc(0);
    half_an_allocator.allocator.release = NULL;
    assert_null(knt_tree_create(&half_an_allocator));
    assert_null(knt_tree_create(&(knt_tree_desc){.isa = (knt_isa)99}));
    assert_null(knt_tree_create(&(knt_tree_desc){.capacity = SIZE_MAX}));
}

TEST(an_instruction_set_can_be_forced_if_it_is_supported) {
    for (knt_isa isa = KNT_ISA_SCALAR; knt_isa_name(isa); isa++) {
        knt_tree *tree = knt_tree_create(&(knt_tree_desc){.isa = isa});
        assert_int_equal(tree != NULL, knt_isa_is_supported(isa));
        assert_true(!tree || knt_tree_isa(tree) == isa);
        knt_tree_destroy(tree);
    }
}

TREE_TEST(a_new_node_is_the_identity_even_in_a_reused_slot) {
    test_random random = {1};
    knt_node old = add_awkward(tree, KNT_ROOT, &random);
    assert_ok(knt_node_set_name(tree, old, "old"));
    assert_ok(knt_node_set_user_data(tree, old, UINT64_MAX));
    assert_true(knt_node_user_data(tree, old) == UINT64_MAX);
    assert_ok(knt_node_set_local_euler(tree, old, (knt_vec3){9, 9, 9}));
    assert_ok(knt_node_set_inheritance(tree, old, KNT_IGNORE_SCALE, KNT_KEEP_LOCAL));
    assert_ok(knt_node2d_set_layer(tree, old, 3));
    assert_ok(knt_node_destroy(tree, old));
    knt_node node = add_plain(tree, KNT_ROOT);
    assert_int_equal(knt_node_index(node), knt_node_index(old));
    assert_transform_near(knt_node_local_transform(tree, node), knt_transform_identity(), 0);
    assert_mat4_near(knt_node_local_to_world(tree, node), knt_mat4_identity(), 0);
    assert_string_equal(knt_node_name(tree, node), "");
    assert_int_equal(knt_node_user_data(tree, node), 0);
    assert_int_equal(knt_node_inheritance(tree, node), 0);
    assert_int_equal(knt_node2d_layer(tree, node), 0);
    assert_false(knt_node_has_euler(tree, node, NULL));
}

TREE_TEST(a_destroyed_handle_stays_dead_when_its_slot_is_reused) {
    knt_node old = dead_node(tree);
    for (int round = 0; round < 70000; round++)
        assert_false(knt_node_equal(dead_node(tree), old));
    knt_node heir = add_at(tree, KNT_ROOT, (knt_vec3){1, 2, 3});
    assert_int_equal(knt_node_index(heir), knt_node_index(old));
    assert_true(knt_node_index(heir) < knt_tree_index_limit(tree));
    assert_refused(KNT_INVALID_NODE, knt_node_set_local_position(tree, old, (knt_vec3){9, 9, 9}));
    assert_refused(KNT_INVALID_NODE, knt_node_destroy(tree, old));
}

TEST(a_tree_refuses_handles_with_another_tag) {
    knt_tree *one = knt_tree_create(&(knt_tree_desc){.tag = 1});
    knt_tree *other = knt_tree_create(&(knt_tree_desc){.tag = 255});
    knt_node node = add_plain(one, KNT_ROOT);
    assert_false(knt_node_is_valid(one, add_plain(other, KNT_ROOT)));
    assert_status(knt_node_set_local_scale(other, node, (knt_vec3){2, 2, 2}), KNT_INVALID_NODE);
    knt_tree_destroy(one);
    knt_tree_destroy(other);
}

TREE_TEST(destroying_a_node_takes_its_descendants_and_nothing_else) {
    add_named(tree, KNT_ROOT, "a");
    knt_node doomed = add_named(tree, KNT_ROOT, "b");
    add_named(tree, KNT_ROOT, "c");
    knt_node child = add_plain(tree, doomed);
    knt_node grandchild = add_plain(tree, child);
    assert_ok(knt_node_destroy(tree, doomed));
    assert_false(knt_node_is_valid(tree, child));
    assert_false(knt_node_is_valid(tree, grandchild));
    assert_int_equal(knt_tree_node_count(tree), 2);
    assert_children(tree, KNT_ROOT, "ac");
    assert_int_equal(books.errors, 0);
}

TEST(the_destroy_callback_hears_of_children_first_while_all_are_readable) {
    obituary deaths = {0};
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.on_destroy = note_death, .user = &deaths});
    knt_node a = add_named(tree, KNT_ROOT, "a");
    knt_node b = add_named(tree, a, "b");
    knt_node c = add_named(tree, b, "c");
    knt_node d = add_named(tree, c, "d");
    add_named(tree, d, "e");
    assert_ok(knt_node_set_local_position(tree, c, (knt_vec3){5, 0, 0}));
    assert_ok(knt_node_dissolve(tree, d, KNT_KEEP_WORLD));
    assert_ok(knt_node_destroy(tree, c));
    assert_string_equal(deaths.letters, "dec");
    knt_tree_destroy(tree);
    assert_string_equal(deaths.letters, "decba");
    assert_floats_near(deaths.positions, (const float[]){5, 5, 5, 0, 0}, 5, 0);
}

TEST(the_destroy_callback_may_move_nodes_but_not_rearrange_them) {
    obituary deaths = {0};
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.on_destroy = meddle, .user = &deaths});
    knt_node doomed = add_plain(tree, KNT_ROOT);
    deaths.bystander = add_plain(tree, KNT_ROOT);
    assert_ok(knt_node_destroy(tree, doomed));
    assert_int_equal(deaths.count, 1);
    assert_vec3_near(knt_node_world_position(tree, deaths.bystander), (knt_vec3){7, 0, 0}, 0);
    add_plain(tree, KNT_ROOT);
    knt_tree_destroy(tree);
    assert_int_equal(deaths.count, 3);
}

TREE_TEST(reserved_room_is_used_without_allocating) {
    assert_ok(knt_tree_reserve(tree, 1000));
    size_t requests = books.heap.requests;
    assert_ok(knt_tree_reserve(tree, 10));
    knt_node parent = KNT_ROOT;
    for (int i = 0; i < 1000; i++)
        parent = add_at(tree, i % 7 ? parent : KNT_ROOT, (knt_vec3){1, 0, 0});
    assert_int_equal(books.heap.requests, requests);
    assert_refused(KNT_LIMIT, knt_tree_reserve(tree, ((size_t)1 << 30) + 1));
}

TREE_TEST(names_are_copied_and_can_be_removed) {
    char name[] = "caf\xc3\xa9 \xe2\x82\xac \xf0\x9f\x8c\xb3";
    knt_node node = add_named(tree, KNT_ROOT, name);
    name[0] = 'C';
    assert_int_equal(knt_node_name(tree, node)[0], 'c');
    assert_ok(knt_node_set_name(tree, node, knt_node_name(tree, node) + 1));
    assert_string_equal(knt_node_name(tree, node), name + 1);
    assert_ok(knt_node_set_name(tree, node, NULL));
    assert_string_equal(knt_node_name(tree, node), "");
    assert_ok(knt_node_set_name(tree, node, ""));
}

TREE_TEST(a_name_must_be_utf8) {
    knt_node node = add_named(tree, KNT_ROOT, "kept");
    const char *bad[] = {"\x80",
                         "a\xc3",
                         "\xc3(",
                         "\xc0\xaf",
                         "\xe0\x9f\xbf",
                         "\xed\xa0\x80",
                         "\xe2\x82",
                         "\xf0\x8f\xbf\xbf",
                         "\xf4\x90\x80\x80",
                         "\xf8\x88\x80\x80\x80",
                         "\xff"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(KNT_INVALID_ARGUMENT, knt_node_set_name(tree, node, bad[i]));
    const char *good[] = {"\xc2\x80", "\xe0\xa0\x80", "\xed\x9f\xbf", "\xee\x80\x80", "\xf4\x8f\xbf\xbf"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_ok(knt_node_set_name(tree, node, good[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_needs_no_options),
        cmocka_unit_test(bad_options_give_no_tree),
        cmocka_unit_test(an_instruction_set_can_be_forced_if_it_is_supported),
        cmocka_unit_test(a_new_node_is_the_identity_even_in_a_reused_slot),
        cmocka_unit_test(a_destroyed_handle_stays_dead_when_its_slot_is_reused),
        cmocka_unit_test(a_tree_refuses_handles_with_another_tag),
        cmocka_unit_test(destroying_a_node_takes_its_descendants_and_nothing_else),
        cmocka_unit_test(the_destroy_callback_hears_of_children_first_while_all_are_readable),
        cmocka_unit_test(the_destroy_callback_may_move_nodes_but_not_rearrange_them),
        cmocka_unit_test(reserved_room_is_used_without_allocating),
        cmocka_unit_test(names_are_copied_and_can_be_removed),
        cmocka_unit_test(a_name_must_be_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
