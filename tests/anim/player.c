#include "rig.h"

// `walk` takes x from 0 to 2 in 2 seconds, and `jump` from 10 to 14 in 4.
typedef struct stage {
    knt_skeleton *skeleton;
    knt_clip *walk, *jump;
    knt_player *player;
} stage;

static knt_clip *slide(const knt_skeleton *skeleton, float from, float seconds) {
    return clip_of(skeleton,
                   &(knt_channel){.times = (const float[]){0, seconds},
                                  .values = (const float[]){from, 0, 0, from + seconds, 0, 0},
                                  .key_count = 2},
                   1);
}

static stage new_stage(void) {
    stage s = {.skeleton = flat_skeleton(1, 0)};
    s.walk = slide(s.skeleton, 0, 2);
    s.jump = slide(s.skeleton, 10, 4);
    assert_ok(knt_player_create(s.skeleton, &s.player));
    return s;
}

static void destroy_stage(const stage *s) {
    knt_player_destroy(s->player);
    knt_clip_destroy(s->walk);
    knt_clip_destroy(s->jump);
    knt_skeleton_destroy(s->skeleton);
}

static float x_after(const stage *s, float seconds) {
    assert_ok(knt_player_advance(s->player, seconds));
    return knt_pose_joint(knt_player_pose(s->player), 0).position.x;
}

TEST(a_clamped_clip_stops_at_the_end_that_it_moves_towards) {
    stage s = new_stage();
    assert_true(knt_player_is_finished(s.player));
    assert_ok(knt_player_play(s.player, s.walk, NULL));
    assert_ptr_equal(knt_player_clip(s.player), s.walk);
    assert_near(x_after(&s, 1.5f), 1.5, 0);
    assert_false(knt_player_is_finished(s.player));
    assert_near(x_after(&s, 1.5f), 2, 0);
    assert_true(knt_player_is_finished(s.player));
    assert_ok(knt_player_set_speed(s.player, -2));
    assert_near(knt_player_speed(s.player), -2, 0);
    assert_false(knt_player_is_finished(s.player));
    assert_near(x_after(&s, 0.25f), 1.5, 0);
    assert_near(x_after(&s, 9), 0, 0);
    assert_true(knt_player_is_finished(s.player));
    destroy_stage(&s);
}

TEST(a_looped_clip_comes_round_both_ways_and_seeks) {
    stage s = new_stage();
    assert_ok(knt_player_play(s.player, s.walk, &(knt_play_desc){.wrap = KNT_WRAP_LOOP, .start = 1}));
    assert_near(x_after(&s, 5.5f), 0.5, 0);
    assert_ok(knt_player_set_speed(s.player, -1));
    assert_near(x_after(&s, 0.5f), 0, 0);
    assert_false(knt_player_is_finished(s.player));
    assert_near(x_after(&s, 0.25f), 1.75, 0);
    assert_ok(knt_player_seek(s.player, 3));
    assert_near(knt_player_time(s.player), 1, 0);
    assert_near(knt_pose_joint(knt_player_pose(s.player), 0).position.x, 1, 0);
    destroy_stage(&s);
}

TEST(many_small_steps_do_not_drift) {
    stage s = new_stage();
    assert_ok(knt_player_play(s.player, s.jump, NULL));
    for (int step = 0; step < 300000; step++)
        knt_player_advance(s.player, 1e-5f);
    assert_near(knt_player_time(s.player), 3, 1e-6);
    destroy_stage(&s);
}

TEST(both_clips_move_during_a_cross_fade_and_the_old_one_is_then_let_go) {
    stage s = new_stage();
    assert_ok(knt_player_play(s.player, s.walk, NULL));
    assert_ok(knt_player_play(s.player, s.jump, &(knt_play_desc){.fade = 2}));
    assert_near(x_after(&s, 0), 0, 0);
    assert_near(x_after(&s, 0.5f), 0.75 * 0.5 + 0.25 * 10.5, 1e-6);
    assert_true(knt_player_is_fading(s.player));
    assert_ok(knt_player_advance(s.player, 1.5f));
    assert_false(knt_player_is_fading(s.player));
    knt_clip_destroy(s.walk);
    s.walk = NULL;
    assert_near(x_after(&s, 1), 13, 0);
    destroy_stage(&s);
}

TEST(a_fade_that_interrupts_another_does_not_jump) {
    stage s = new_stage();
    assert_ok(knt_player_play(s.player, s.jump, &(knt_play_desc){.fade = 2}));
    assert_near(x_after(&s, 1), 5.5, 0);
    assert_ok(knt_player_play(s.player, s.walk, &(knt_play_desc){.fade = 1}));
    assert_near(x_after(&s, 0), 5.5, 0);
    assert_near(x_after(&s, 0.5f), 3, 0);
    assert_ok(knt_player_set_speed(s.player, 0));
    assert_ok(knt_player_play(s.player, NULL, &(knt_play_desc){.fade = 1}));
    assert_near(x_after(&s, 0.5f), 1.5, 0);
    assert_near(x_after(&s, 0.5f), 0, 0);
    destroy_stage(&s);
}

TEST(bad_input_leaves_the_player_as_it_was) {
    stage s = new_stage();
    knt_skeleton *other = flat_skeleton(2, 0);
    knt_clip *foreign = slide(other, 0, 1);
    assert_ok(knt_player_play(s.player, s.jump, NULL));
    const knt_status refusals[] = {knt_player_play(s.player, foreign, NULL),
                                   knt_player_play(NULL, s.walk, NULL),
                                   knt_player_play(s.player, s.walk, &(knt_play_desc){.fade = -1}),
                                   knt_player_play(s.player, s.walk, &(knt_play_desc){.fade = NAN}),
                                   knt_player_play(s.player, s.walk, &(knt_play_desc){.start = NAN}),
                                   knt_player_play(s.player, s.walk, &(knt_play_desc){.wrap = (knt_wrap)2}),
                                   knt_player_advance(s.player, -1),
                                   knt_player_advance(s.player, NAN),
                                   knt_player_advance(NULL, 1),
                                   knt_player_seek(s.player, NAN),
                                   knt_player_seek(NULL, 0),
                                   knt_player_set_speed(s.player, NAN),
                                   knt_player_set_speed(NULL, 1),
                                   knt_player_create(NULL, &s.player),
                                   knt_player_create(other, NULL)};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_status(refusals[i], KNT_INVALID_ARGUMENT);
    assert_near(x_after(&s, 1), 11, 0);
    assert_null(knt_player_pose(NULL));
    assert_true(knt_player_is_finished(NULL) && !knt_player_is_fading(NULL));
    assert_near(knt_player_time(NULL) + knt_player_speed(NULL), 0, 0);
    knt_clip_destroy(foreign);
    knt_skeleton_destroy(other);
    destroy_stage(&s);
}

static knt_status create_player(void *skeleton) {
    knt_player *player = NULL;
    knt_status status = knt_player_create(skeleton, &player);
    knt_player_destroy(player);
    return status;
}

TEST(a_refused_allocation_leaks_no_player_or_pose) {
    test_heap heap = {0};
    knt_skeleton *skeleton =
        random_skeleton(1, 9, (knt_skeleton_desc){.allocator = test_heap_allocator(&heap)});
    fail_each_allocation(&heap, create_player, skeleton);
    knt_skeleton_destroy(skeleton);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clamped_clip_stops_at_the_end_that_it_moves_towards),
        cmocka_unit_test(a_looped_clip_comes_round_both_ways_and_seeks),
        cmocka_unit_test(many_small_steps_do_not_drift),
        cmocka_unit_test(both_clips_move_during_a_cross_fade_and_the_old_one_is_then_let_go),
        cmocka_unit_test(a_fade_that_interrupts_another_does_not_jump),
        cmocka_unit_test(bad_input_leaves_the_player_as_it_was),
        cmocka_unit_test(a_refused_allocation_leaks_no_player_or_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
