// Running out of memory at every point, and not needing any in a steady frame.
#include "scene.h"

enum {
    NODES = 100
};

typedef struct stage {
    knt_tree *tree;
    knt_tree *other;
    knt_watcher *watcher;
    knt_node nodes[NODES];
} stage;

// One call on node number `i`.
typedef knt_status step(stage *s, uint32_t i);

static knt_status create_node(stage *s, uint32_t i) {
    s->nodes[i] = knt_node_create(s->tree, i % 50 ? s->nodes[i - 1 - i % 50 / 3] : KNT_ROOT);
    return knt_node_is_none(s->nodes[i]) ? KNT_NO_MEMORY : KNT_OK;
}

static knt_status move_node(stage *s, uint32_t i) {
    return knt_node_set_local_transform(s->tree, s->nodes[i],
                                        (knt_transform){{1, 2, 0}, turn_z(i), {0, 0, 0}, {1.1f, 1, 1}});
}

static knt_status name_node(stage *s, uint32_t i) {
    return knt_node_set_name(s->tree, s->nodes[i], knt_node_name(s->tree, s->nodes[i])[0] ? "renamed" : "n");
}

static knt_status set_user_data(stage *s, uint32_t i) {
    return knt_node_set_user_data(s->tree, s->nodes[i], i + 1);
}

static knt_status set_layer(stage *s, uint32_t i) {
    return knt_node2d_set_layer(s->tree, s->nodes[i], 1);
}

static knt_status set_euler(stage *s, uint32_t i) {
    return knt_node_set_local_euler(s->tree, s->nodes[i], (knt_vec3){9, 8, (float)i});
}

static knt_status set_shear(stage *s, uint32_t i) {
    return knt_node_set_local_shear(s->tree, s->nodes[i], (knt_vec3){0.1f, 0, 0});
}

static knt_status set_2d_parts(stage *s, uint32_t i) {
    return knt_node2d_set_local_transform(s->tree, s->nodes[i], (knt_transform2d){{3, 4}, 9, 0.1f, {1, 1}});
}

static knt_status set_world_matrix(stage *s, uint32_t i) {
    return knt_node_set_world_matrix(s->tree, s->nodes[i],
                                     knt_mat4_from_axes((knt_vec3){1, 0, 0}, (knt_vec3){1, 1, 0},
                                                        (knt_vec3){0, 0, 1}, (knt_vec3){5, 5, 5}));
}

static knt_status set_inheritance(stage *s, uint32_t i) {
    return knt_node_set_inheritance(s->tree, s->nodes[i], (i + 4) % 16, KNT_KEEP_WORLD);
}

static knt_status detach_node(stage *s, uint32_t i) {
    return knt_node_set_parent(s->tree, s->nodes[i], KNT_ROOT, KNT_KEEP_WORLD);
}

static knt_status dissolve_node(stage *s, uint32_t i) {
    return knt_node_dissolve(s->tree, s->nodes[i], KNT_KEEP_WORLD);
}

static knt_status clone_in_place(stage *s, uint32_t i) {
    return i % 25 ? KNT_OK : knt_node_clone(s->tree, s->nodes[i], s->nodes[i], KNT_KEEP_WORLD, NULL, NULL);
}

static knt_status clone_across(stage *s, uint32_t i) {
    knt_clone_desc desc = {.target = s->other};
    return i % 50 ? KNT_OK : knt_node_clone(s->tree, s->nodes[i], KNT_ROOT, KNT_KEEP_WORLD, &desc, NULL);
}

static knt_status watch_node(stage *s, uint32_t i) {
    if (!s->watcher) {
        s->watcher = knt_watcher_create(s->tree);
        if (!s->watcher)
            return KNT_NO_MEMORY;
    }
    knt_status status = knt_watcher_add(s->watcher, s->nodes[i]);
    assert_int_equal(knt_watcher_has(s->watcher, s->nodes[i]), status == KNT_OK);
    return status;
}

static knt_status set_world_batch(stage *s, uint32_t i) {
    static const knt_vec3 origins[NODES];
    return knt_tree_set_world_parts(s->tree, s->nodes, &(knt_parts_desc){.positions = {origins, 0}}, i + 1);
}

static knt_status read_interpolated(stage *s, uint32_t i) {
    knt_mat4 m;
    knt_status status =
        knt_tree_interpolated_matrices(s->tree, &s->nodes[i], 1, 0.5f, KNT_LAYOUT_ROWS_3X4, &m, 0);
    return status == KNT_UNSUPPORTED ? KNT_OK : status;
}

static knt_status reserve_and_optimize(stage *s, uint32_t i) {
    return i % 50 ? KNT_OK : i % 100 ? knt_tree_optimize(s->tree) : knt_tree_reserve(s->tree, 1000 + 40 * i);
}

static uint64_t stage_fingerprint(stage *s) {
    return fingerprint(s->tree) * 3 + fingerprint(s->other);
}

// Handles differ once a failed call has used one up, so this looks at what else a run leaves.
static double stage_outcome(stage *s) {
    double sum = (double)knt_tree_node_count(s->other);
    assert_ok(knt_tree_update(s->tree));
    for (knt_node node = knt_node_next(s->tree, KNT_ROOT, KNT_ROOT); !knt_node_is_none(node);
         node = knt_node_next(s->tree, node, KNT_ROOT))
        sum += 1.0 + knt_node_point_to_world(s->tree, node, (knt_vec3){1, 2, 3}).x +
               knt_node_name(s->tree, node)[0];
    return sum;
}

// From the run with no refusal: how many allocations the last step has made once it is done with each node.
static size_t requests_after[NODES];

// Runs the steps on every node with the `nth` allocation of the last step refused. The call that meets the
// refusal must change nothing, and work when it is tried again.
static double run_script(unsigned features, step *const *steps, size_t nth) {
    books = (scene_books){0};
    knt_tree_desc desc = scene_desc(features);
    stage s = {.tree = knt_tree_create(&desc), .other = knt_tree_create(&desc)};
    for (; steps[1]; steps++) {
        for (uint32_t i = 0; i < NODES; i++)
            assert_ok(steps[0](&s, i));
    }
    if (desc.interpolation)
        assert_ok(knt_tree_tick(s.tree));
    test_heap_fail_nth(&books.heap, nth);
    size_t requests = books.heap.requests;
    for (uint32_t i = 0; i < NODES; i++) {
        uint64_t before = nth && !books.heap.refusals && requests_after[i] >= nth ? stage_fingerprint(&s) : 0;
        size_t errors = books.errors;
        knt_status status = steps[0](&s, i);
        if (!nth)
            requests_after[i] = books.heap.requests - requests;
        if (status == KNT_OK)
            continue;
        assert_status(status, KNT_NO_MEMORY);
        assert_int_equal(books.errors, errors + 1);
        assert_true(stage_fingerprint(&s) == before);
        assert_ok(steps[0](&s, i));
    }
    books.heap.fail_at = 0;
    double outcome = stage_outcome(&s);
    knt_tree_destroy(s.tree);
    knt_tree_destroy(s.other);
    assert_int_equal(books.heap.live_blocks, 0);
    return outcome;
}

static size_t fail_each_allocation(step *const *steps) {
    const unsigned kinds[] = {0, WITH_LARGE_WORLD | WITH_INTERPOLATION};
    size_t failed = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        double expected = run_script(kinds[kind], steps, 0);
        size_t nth = 0;
        do {
            assert_near(run_script(kinds[kind], steps, ++nth), expected, 0);
            failed += books.heap.refusals;
        } while (books.heap.refusals);
    }
    return failed;
}

TEST(creating_a_tree_fails_cleanly) {
    for (size_t nth = 1;; nth++) {
        books = (scene_books){.heap.fail_at = nth};
        knt_tree_desc desc = scene_desc(WITH_LARGE_WORLD | WITH_INTERPOLATION);
        desc.capacity = 100;
        knt_tree *tree = knt_tree_create(&desc);
        assert_int_equal(tree == NULL, books.heap.refusals);
        knt_tree_destroy(tree);
        assert_int_equal(books.heap.live_blocks, 0);
        if (!books.heap.refusals)
            break;
    }
}

TEST(each_edit_fails_cleanly_at_each_allocation) {
    step *const edits[] = {name_node,         set_user_data,  set_layer,           set_euler,
                           set_shear,         set_2d_parts,   set_world_matrix,    set_inheritance,
                           detach_node,       dissolve_node,  watch_node,          set_world_batch,
                           read_interpolated, clone_in_place, reserve_and_optimize};
    size_t failed = fail_each_allocation((step *const[]){create_node, NULL});
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        failed += fail_each_allocation((step *const[]){create_node, move_node, edits[i], NULL});
    print_message("%zu allocations failed\n", failed);
    assert_true(failed >= COUNT_OF(edits));
}

TEST(a_tree_that_uses_every_feature_fails_cleanly_too) {
    step *const edits[] = {create_node, name_node, clone_in_place, clone_across, reserve_and_optimize};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        size_t failed =
            fail_each_allocation((step *const[]){create_node, move_node, name_node, set_user_data, set_layer,
                                                 set_inheritance, set_euler, watch_node, edits[i], NULL});
        print_message("%zu allocations failed\n", failed);
        assert_true(failed > 0);
    }
}

static void play_frame(stage *s, uint32_t frame) {
    step *const steps[] = {move_node, set_euler, set_2d_parts, set_world_matrix, read_interpolated};
    assert_ok(knt_tree_tick(s->tree));
    for (uint32_t i = 0; i < NODES; i++)
        assert_ok(steps[(i + frame) % COUNT_OF(steps)](s, i));
    assert_ok(knt_watcher_begin_writes(s->watcher));
    assert_ok(set_world_batch(s, NODES - 1));
    assert_ok(knt_watcher_end_writes(s->watcher));
    assert_ok(knt_node_look_at(s->tree, s->nodes[9], (knt_vec3){7, 7, 7}, NULL));
    knt_node spark = add_plain(s->tree, s->nodes[frame]);
    assert_ok(knt_watcher_add(s->watcher, spark));
    assert_ok(knt_node_destroy(s->tree, spark));
    for (uint32_t i = 50; i < NODES; i++)
        assert_ok(knt_node_set_parent(s->tree, s->nodes[i], s->nodes[(i + frame) % 50], KNT_KEEP_LOCAL));
    knt_node changed[NODES];
    assert_true(knt_watcher_drain(s->watcher, changed, NODES) > 0);
    fingerprint(s->tree);
}

INTERPOLATION_TEST(a_steady_frame_allocates_nothing) {
    stage s = {.tree = tree};
    for (uint32_t i = 0; i < NODES; i++) {
        assert_ok(create_node(&s, i));
        assert_ok(watch_node(&s, i));
    }
    size_t warmed_up = 0;
    for (uint32_t frame = 0; frame < 100; frame++) {
        play_frame(&s, frame);
        warmed_up = frame < 5 ? books.heap.requests : warmed_up;
    }
    assert_int_equal(books.heap.requests, warmed_up);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_a_tree_fails_cleanly),
        cmocka_unit_test(each_edit_fails_cleanly_at_each_allocation),
        cmocka_unit_test(a_tree_that_uses_every_feature_fails_cleanly_too),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
