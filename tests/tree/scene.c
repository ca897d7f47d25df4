#include "scene.h"

#include <string.h>

scene_books books;

static uint64_t fingerprint_before_call;

static void note_error(void *user, knt_status status, const char *function) {
    scene_books *kept = user;
    kept->errors++;
    kept->last_status = status;
    kept->last_function = function;
}

knt_tree_desc scene_desc(unsigned features) {
    return (knt_tree_desc){.allocator = test_heap_allocator(&books.heap),
                           .on_error = note_error,
                           .user = &books,
                           .large_world = features & WITH_LARGE_WORLD,
                           .interpolation = features & WITH_INTERPOLATION};
}

void on_each_kind_of_tree(unsigned required, void (*body)(knt_tree *tree)) {
    for (unsigned features = 0; features <= (WITH_LARGE_WORLD | WITH_INTERPOLATION); features++) {
        if ((features & required) != required)
            continue;
        books = (scene_books){0};
        knt_tree_desc desc = scene_desc(features);
        knt_tree *tree = knt_tree_create(&desc);
        assert_non_null(tree);
        body(tree);
        knt_tree_destroy(tree);
        assert_int_equal(books.heap.live_blocks, 0);
    }
}

knt_node add_plain(knt_tree *tree, knt_node parent) {
    knt_node node = knt_node_create(tree, parent);
    assert_true(knt_node_is_valid(tree, node));
    return node;
}

knt_node add_node(knt_tree *tree, knt_node parent, knt_vec3 position, knt_quat rotation, knt_vec3 scale) {
    knt_node node = add_plain(tree, parent);
    assert_ok(knt_node_set_local_position(tree, node, position));
    assert_ok(knt_node_set_local_rotation(tree, node, rotation));
    assert_ok(knt_node_set_local_scale(tree, node, scale));
    return node;
}

knt_node add_at(knt_tree *tree, knt_node parent, knt_vec3 position) {
    return add_node(tree, parent, position, knt_quat_identity(), (knt_vec3){1, 1, 1});
}

knt_node add_turned(knt_tree *tree, knt_node parent, knt_quat rotation) {
    return add_node(tree, parent, (knt_vec3){0, 0, 0}, rotation, (knt_vec3){1, 1, 1});
}

knt_node add_scaled(knt_tree *tree, knt_node parent, knt_vec3 scale) {
    return add_node(tree, parent, (knt_vec3){0, 0, 0}, knt_quat_identity(), scale);
}

knt_node add_named(knt_tree *tree, knt_node parent, const char *name) {
    knt_node node = add_plain(tree, parent);
    assert_ok(knt_node_set_name(tree, node, name));
    return node;
}

knt_node add_awkward(knt_tree *tree, knt_node parent, test_random *random) {
    knt_vec3 position = test_random_vec3(random, -3, 3);
    knt_quat rotation = test_random_quat(random);
    knt_vec3 size = test_random_vec3(random, 0.6f, 1.6f);
    uint32_t flips = test_random_below(random, 8);
    knt_vec3 scale = {flips & 1 ? -size.x : size.x, flips & 2 ? -size.y : size.y,
                      flips & 4 ? -size.z : size.z};
    knt_node node = add_node(tree, parent, position, rotation, scale);
    assert_ok(knt_node_set_local_shear(tree, node, test_random_vec3(random, -0.4f, 0.4f)));
    return node;
}

knt_node add_awkward_heir(knt_tree *tree, unsigned round, test_random *random) {
    knt_node node = KNT_ROOT;
    for (int depth = 0; depth < 3; depth++)
        node = add_awkward(tree, node, random);
    assert_ok(knt_node_set_inheritance(tree, node, round % 16, KNT_KEEP_LOCAL));
    return node;
}

knt_node dead_node(knt_tree *tree) {
    knt_node node = add_plain(tree, KNT_ROOT);
    assert_ok(knt_node_destroy(tree, node));
    return node;
}

void assert_children(const knt_tree *tree, knt_node parent, const char *letters) {
    size_t count = strlen(letters);
    assert_int_equal(knt_node_child_count(tree, parent), count);
    knt_node forward = knt_node_first_child(tree, parent);
    knt_node backward = knt_node_last_child(tree, parent);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(knt_node_name(tree, forward)[0], letters[i]);
        assert_int_equal(knt_node_name(tree, backward)[0], letters[count - 1 - i]);
        assert_int_equal(knt_node_sibling_index(tree, forward), i);
        assert_node_equal(knt_node_child(tree, parent, i), forward);
        assert_node_equal(knt_node_parent(tree, forward), parent);
        forward = knt_node_next_sibling(tree, forward);
        backward = knt_node_previous_sibling(tree, backward);
    }
    assert_no_node(forward);
    assert_no_node(backward);
}

static void mix(uint64_t *hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3U;
}

uint64_t fingerprint(knt_tree *tree) {
    uint64_t hash = knt_tree_node_count(tree);
    for (knt_node node = knt_node_next(tree, KNT_ROOT, KNT_ROOT); !knt_node_is_none(node);
         node = knt_node_next(tree, node, KNT_ROOT)) {
        const uint64_t words[] = {node.bits,
                                  knt_node_parent(tree, node).bits,
                                  knt_node_user_data(tree, node),
                                  knt_node_inheritance(tree, node),
                                  (uint64_t)knt_node2d_layer(tree, node),
                                  knt_node_has_euler(tree, node, NULL)};
        knt_transform local = knt_node_local_transform(tree, node);
        knt_vec3 euler = knt_node_local_euler(tree, node);
        knt_dvec3 precise = knt_node_precise_local_position(tree, node);
        knt_mat4 world = knt_node_local_to_world(tree, node);
        const char *name = knt_node_name(tree, node);
        mix(&hash, words, sizeof words);
        mix(&hash, &local, sizeof local);
        mix(&hash, &euler, sizeof euler);
        mix(&hash, &precise, sizeof precise);
        mix(&hash, &world, sizeof world);
        mix(&hash, name, strlen(name));
    }
    return hash;
}

void scene_dvec3_near(knt_dvec3 actual, knt_dvec3 expected, double tolerance, const char *file, int line) {
    test_near(actual.x, expected.x, tolerance, file, line);
    test_near(actual.y, expected.y, tolerance, file, line);
    test_near(actual.z, expected.z, tolerance, file, line);
}

void scene_transform_near(knt_transform actual, knt_transform expected, double tolerance, const char *file,
                          int line) {
    test_vec3_near(actual.position, expected.position, tolerance, file, line);
    test_quat_near(actual.rotation, expected.rotation, tolerance, file, line);
    test_vec3_near(actual.shear, expected.shear, tolerance, file, line);
    test_vec3_near(actual.scale, expected.scale, tolerance, file, line);
}

void scene_before_call(knt_tree *tree) {
    fingerprint_before_call = fingerprint(tree);
    books.errors = 0;
}

void scene_after_call(knt_tree *tree, knt_status status, const char *call, const char *file, int line) {
    if (books.errors != 1)
        fail_msg("%s:%d: %zu errors were reported, not one", file, line, books.errors);
    test_status(books.last_status, status, file, line);
    size_t length = strlen(books.last_function);
    if (strncmp(call, books.last_function, length) != 0 || call[length] != '(')
        fail_msg("%s:%d: the error was reported as %s", file, line, books.last_function);
    if (fingerprint(tree) != fingerprint_before_call)
        fail_msg("%s:%d: a refused call changed the tree", file, line);
}
