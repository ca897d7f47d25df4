// Trees for tests, ways to fill them, and checks of what every call promises.
#ifndef KINETREE_TEST_SCENE_H
#define KINETREE_TEST_SCENE_H

#include "test.h"
#include "turns.h"

#include <kinetree/kinetree.h>

// What the trees of the running test have allocated and reported.
typedef struct scene_books {
    test_heap heap;
    size_t errors;
    knt_status last_status;
    const char *last_function;
} scene_books;

extern scene_books books;

enum {
    WITH_LARGE_WORLD = 1,
    WITH_INTERPOLATION = 2
};

// Options that keep `books`, for a tree with the given WITH_ flags.
knt_tree_desc scene_desc(unsigned features);

// Runs `body` on an empty tree of each kind that has the `required` features, and checks for leaks.
void on_each_kind_of_tree(unsigned required, void (*body)(knt_tree *tree));

#define SCENE_TEST(name, required)                                                                           \
    static void name##_on(knt_tree *tree);                                                                   \
    TEST(name) {                                                                                             \
        on_each_kind_of_tree(required, name##_on);                                                           \
    }                                                                                                        \
    static void name##_on(knt_tree *tree)

// Each starts a test that has a `tree`.
#define TREE_TEST(name) SCENE_TEST(name, 0)
#define LARGE_WORLD_TEST(name) SCENE_TEST(name, WITH_LARGE_WORLD)
#define INTERPOLATION_TEST(name) SCENE_TEST(name, WITH_INTERPOLATION)

knt_node add_node(knt_tree *tree, knt_node parent, knt_vec3 position, knt_quat rotation, knt_vec3 scale);
knt_node add_plain(knt_tree *tree, knt_node parent);
knt_node add_at(knt_tree *tree, knt_node parent, knt_vec3 position);
knt_node add_turned(knt_tree *tree, knt_node parent, knt_quat rotation);
knt_node add_scaled(knt_tree *tree, knt_node parent, knt_vec3 scale);
knt_node add_named(knt_tree *tree, knt_node parent, const char *name);

// A node that is moved, turned, sheared, unevenly scaled and perhaps mirrored.
knt_node add_awkward(knt_tree *tree, knt_node parent, test_random *random);

// An awkward node under two more, which ignores the KNT_IGNORE_ flags in the low four bits of `round`.
knt_node add_awkward_heir(knt_tree *tree, unsigned round, test_random *random);

// The handle of a destroyed node.
knt_node dead_node(knt_tree *tree);

#define assert_node_equal(actual, expected) assert_int_equal((actual).bits, (expected).bits)
#define assert_no_node(actual) assert_true(knt_node_is_none(actual))

// Takes (actual, expected, tolerance).
#define assert_dvec3_near(...) scene_dvec3_near(__VA_ARGS__, __FILE__, __LINE__)
#define assert_transform_near(...) scene_transform_near(__VA_ARGS__, __FILE__, __LINE__)

// Checks the children's one-letter names, walking the list both ways.
void assert_children(const knt_tree *tree, knt_node parent, const char *letters);

// A hash of all that the getters say about every node.
uint64_t fingerprint(knt_tree *tree);

// Checks that `call` returns `status`, reports that once under its own name, and leaves `tree` as it was.
#define assert_refused(status, call)                                                                         \
    (scene_before_call(tree), test_status(call, status, __FILE__, __LINE__),                                 \
     scene_after_call(tree, status, #call, __FILE__, __LINE__))

// The same for a call with no status: `gives_default` is a condition that starts with the call.
#define assert_reported(status, gives_default)                                                               \
    (scene_before_call(tree), test_near(gives_default, 1, 0, __FILE__, __LINE__),                            \
     scene_after_call(tree, status, #gives_default, __FILE__, __LINE__))

void scene_dvec3_near(knt_dvec3 actual, knt_dvec3 expected, double tolerance, const char *file, int line);
void scene_transform_near(knt_transform actual, knt_transform expected, double tolerance, const char *file,
                          int line);
void scene_before_call(knt_tree *tree);
void scene_after_call(knt_tree *tree, knt_status status, const char *call, const char *file, int line);

#endif
