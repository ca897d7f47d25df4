// Long-lived trees, whose rows an update reorders and divides into jobs. None of that may change a bit, so
// each scene is played twice: in a tree that is updated every frame, and in one that is only ever read.
#include "scene.h"

#include <stdlib.h>

enum {
    CROWD = 18000
};

typedef struct play {
    knt_tree *tree;
    knt_node nodes[CROWD];
    uint32_t count;
    test_random random;
} play;

typedef void frame_edits(play *p, uint32_t frame);

static void run_backwards(void *user, knt_task *task, void *context, uint32_t count) {
    *(size_t *)user += 1;
    while (count-- > 0)
        task(context, count);
}

static knt_node spawn(play *p, knt_node parent) {
    knt_quat rotation = test_random_quat(&p->random);
    return p->nodes[p->count++] =
               add_node(p->tree, parent, (knt_vec3){0.1f, 0, 0}, rotation, (knt_vec3){1, 1, 1});
}

static uint32_t pick(play *p) {
    return 1 + test_random_below(&p->random, p->count - 1);
}

static void spawn_at_random(play *p) {
    spawn(p, KNT_ROOT);
    while (p->count < CROWD)
        spawn(p, p->nodes[test_random_below(&p->random, p->count)]);
}

static void reparent_a_few(play *p, uint32_t frame) {
    if (frame == 0)
        spawn_at_random(p);
    for (int i = 0; i < 150; i++) {
        uint32_t node = pick(p);
        assert_ok(knt_node_set_parent(p->tree, p->nodes[node], p->nodes[test_random_below(&p->random, node)],
                                      KNT_KEEP_LOCAL));
    }
}

static void thin_out(play *p, uint32_t frame) {
    if (frame == 0)
        spawn_at_random(p);
    for (int i = 0; i < 400 && frame < 25; i++) {
        uint32_t node = pick(p);
        assert_ok(knt_node_dissolve(p->tree, p->nodes[node], KNT_KEEP_LOCAL));
        p->nodes[node] = p->nodes[--p->count];
    }
}

// One short limb a frame, so that no frame is a burst.
static void grow_limb_by_limb(play *p, uint32_t frame) {
    if (frame == 0)
        spawn(p, KNT_ROOT);
    for (uint32_t i = 0; i < 30; i++)
        spawn(p, p->nodes[i ? p->count - 1 : 0]);
    if (frame % 8 == 7) {
        p->count -= 2;
        assert_ok(knt_node_destroy(p->tree, p->nodes[p->count]));
    }
}

static void hang_a_chain(play *p, uint32_t frame) {
    while (p->count < CROWD)
        spawn(p, p->count ? p->nodes[p->count - 1] : KNT_ROOT);
    assert_ok(knt_node_set_local_shear(p->tree, p->nodes[pick(p)], (knt_vec3){0.01f * (float)frame, 0, 0}));
}

static void flatten_and_disinherit(play *p, uint32_t frame) {
    reparent_a_few(p, frame);
    for (uint32_t i = 0; i < 200; i++) {
        assert_ok(knt_node_set_inheritance(p->tree, p->nodes[pick(p)], i % 16, KNT_KEEP_LOCAL));
        if (i % 8 == 0)
            assert_ok(
                knt_node_set_local_scale(p->tree, p->nodes[pick(p)], (knt_vec3){-1, (float)(i % 3), 1}));
    }
}

static void assert_same_worlds(play plays[2]) {
    static knt_mat4 worlds[2][CROWD];
    for (int i = 0; i < 2; i++)
        assert_ok(knt_tree_world_matrices(plays[i].tree, plays[i].nodes, plays[i].count,
                                          KNT_LAYOUT_COLUMNS_4X4, worlds[i], 0));
    assert_memory_equal(worlds[0], worlds[1], plays[0].count * sizeof(knt_mat4));
}

// Returns how often the job system was called.
static size_t play_twice(frame_edits *edits, uint32_t frames, uint32_t workers) {
    size_t runs = 0;
    play *plays = calloc(2, sizeof *plays);
    plays[0].tree = knt_tree_create(&(knt_tree_desc){.jobs = {run_backwards, &runs, workers}});
    plays[1].tree = knt_tree_create(NULL);
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (int i = 0; i < 2; i++) {
            edits(&plays[i], frame);
            assert_ok(knt_node_set_local_rotation(plays[i].tree, plays[i].nodes[0], turn_y(frame)));
        }
        assert_ok(knt_tree_update(plays[0].tree));
        if (frame % 6 == 5)
            assert_same_worlds(plays);
    }
    assert_true(fingerprint(plays[0].tree) == fingerprint(plays[1].tree));
    knt_tree_destroy(plays[0].tree);
    knt_tree_destroy(plays[1].tree);
    free(plays);
    return runs;
}

TEST(a_trickle_of_reparenting_changes_no_bit) {
    assert_int_equal(play_twice(reparent_a_few, 30, 1), 0);
    assert_true(play_twice(reparent_a_few, 30, 3) > 0);
}

TEST(closing_the_gaps_of_destroyed_nodes_changes_no_bit) {
    play_twice(thin_out, 120, 2);
}

TEST(a_tree_that_grows_slowly_keeps_its_bits_and_needs_no_jobs) {
    assert_int_equal(play_twice(grow_limb_by_limb, 300, 4), 0);
}

TEST(a_chain_that_cannot_be_divided_keeps_its_bits) {
    play_twice(hang_a_chain, 6, 100);
}

TEST(flattened_parents_and_inheritance_keep_their_bits_across_jobs) {
    assert_true(play_twice(flatten_and_disinherit, 12, 4) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trickle_of_reparenting_changes_no_bit),
        cmocka_unit_test(closing_the_gaps_of_destroyed_nodes_changes_no_bit),
        cmocka_unit_test(a_tree_that_grows_slowly_keeps_its_bits_and_needs_no_jobs),
        cmocka_unit_test(a_chain_that_cannot_be_divided_keeps_its_bits),
        cmocka_unit_test(flattened_parents_and_inheritance_keep_their_bits_across_jobs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
