#include "rig.h"

#include <stdlib.h>

// The hand comes before its parents, as it may in a file.
enum {
    HAND,
    HIP,
    ARM,
    LEG,
    PROP,
    JOINTS
};
static const uint32_t parents[JOINTS] = {ARM, KNT_NO_JOINT, HIP, HIP, KNT_NO_JOINT};
static const char *const names[JOINTS] = {"hand", "hip", "bra\xC3\xA7o", NULL, "hand"};

static knt_skeleton *figure(knt_allocator allocator) {
    knt_transform rest[JOINTS];
    for (size_t joint = 0; joint < JOINTS; joint++)
        rest[joint] = placed_at((knt_vec3){(float)joint + 1, 0, 0});
    rest[LEG].shear.x = 0.5f;
    rest[LEG].rotation = (knt_quat){0, 0, 3, 3};
    knt_skeleton *skeleton = NULL;
    knt_skeleton_desc desc = {.joint_count = JOINTS,
                              .parents = parents,
                              .rest = rest,
                              .names = names,
                              .morph_counts = (const uint32_t[]){0, 2, 0, 1, 0},
                              .morph_weights = (const float[]){0.25f, 0.5f, 0.75f},
                              .allocator = allocator};
    knt_status status = knt_skeleton_create(&desc, &skeleton);
    assert_status(status, skeleton ? KNT_OK : KNT_NO_MEMORY);
    return skeleton;
}

TEST(a_skeleton_gives_back_what_it_was_made_from) {
    knt_skeleton *skeleton = figure((knt_allocator){0});
    assert_int_equal(knt_skeleton_joint_count(skeleton), JOINTS);
    assert_int_equal(knt_skeleton_parent(skeleton, HAND), ARM);
    assert_int_equal(knt_skeleton_parent(skeleton, HIP), KNT_NO_JOINT);
    assert_string_equal(knt_skeleton_name(skeleton, LEG), "");
    assert_int_equal(knt_skeleton_find(skeleton, names[ARM]), ARM);
    assert_int_equal(knt_skeleton_find(skeleton, "hand"), HAND);
    assert_int_equal(knt_skeleton_find(skeleton, "tail"), KNT_NO_JOINT);
    assert_int_equal(knt_skeleton_find(skeleton, ""), KNT_NO_JOINT);
    assert_int_equal(knt_skeleton_find(skeleton, NULL), KNT_NO_JOINT);
    assert_transform_near(knt_skeleton_rest(skeleton, LEG),
                          (knt_transform){{4, 0, 0}, degrees_about(Z_AXIS, 90), {0.5f, 0, 0}, {1, 1, 1}},
                          1e-7);
    assert_int_equal(knt_skeleton_morph_total(skeleton), 3);
    assert_int_equal(knt_skeleton_morph_offset(skeleton, LEG), 2);
    assert_int_equal(knt_skeleton_morph_count(skeleton, LEG), 1);
    knt_pose *pose = new_pose(skeleton);
    assert_near(knt_pose_morph_weights(pose, LEG)[0], 0.75, 0);
    knt_pose_destroy(pose);
    knt_skeleton_destroy(skeleton);
}

TEST(getters_answer_for_a_missing_skeleton_or_joint) {
    knt_skeleton *empty = flat_skeleton(0, 0);
    const knt_skeleton *skeletons[] = {empty, NULL};
    for (size_t i = 0; i < COUNT_OF(skeletons); i++) {
        assert_int_equal(knt_skeleton_parent(skeletons[i], 0), KNT_NO_JOINT);
        assert_string_equal(knt_skeleton_name(skeletons[i], 0), "");
        assert_transform_near(knt_skeleton_rest(skeletons[i], 0), knt_transform_identity(), 0);
        assert_int_equal(knt_skeleton_morph_count(skeletons[i], 0), 0);
        assert_int_equal(knt_skeleton_morph_offset(skeletons[i], 0), 0);
        assert_int_equal(knt_skeleton_morph_total(skeletons[i]), 0);
    }
    knt_skeleton_destroy(empty);
    knt_skeleton_destroy(NULL);
}

TEST(a_bad_description_is_refused) {
    knt_transform bad[5];
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = knt_transform_identity();
    bad[0].position.x = bad[1].rotation.y = NAN;
    bad[2].shear.z = bad[3].scale.x = INFINITY;
    bad[4].rotation.w = 0;
    const struct {
        knt_skeleton_desc desc;
        knt_status status;
    } cases[] = {
        {{.joint_count = 1, .parents = (const uint32_t[]){0}}, KNT_CYCLE},
        {{.joint_count = 4, .parents = (const uint32_t[]){KNT_NO_JOINT, 2, 1, 2}}, KNT_CYCLE},
        {{.joint_count = 1, .parents = (const uint32_t[]){1}}, KNT_INVALID_ARGUMENT},
        {{.joint_count = 1, .names = (const char *const[]){"\xFF"}}, KNT_INVALID_ARGUMENT},
        {{.joint_count = 1, .morph_counts = (const uint32_t[]){1}, .morph_weights = (const float[]){NAN}},
         KNT_INVALID_ARGUMENT},
        {{.joint_count = 1, .morph_counts = (const uint32_t[]){UINT32_MAX}}, KNT_LIMIT},
        {{.joint_count = SIZE_MAX}, KNT_LIMIT},
        {{.isa = (knt_isa)99}, KNT_UNSUPPORTED},
        {{.allocator.allocate = test_heap_allocator(NULL).allocate}, KNT_INVALID_ARGUMENT}};
    knt_skeleton *skeleton = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_status(knt_skeleton_create(&cases[i].desc, &skeleton), cases[i].status);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_status(knt_skeleton_create(&(knt_skeleton_desc){.joint_count = 1, .rest = &bad[i]}, &skeleton),
                      KNT_INVALID_ARGUMENT);
    assert_status(knt_skeleton_create(NULL, &skeleton), KNT_INVALID_ARGUMENT);
    assert_status(knt_skeleton_create(&(knt_skeleton_desc){0}, NULL), KNT_INVALID_ARGUMENT);
    assert_null(skeleton);
}

TEST(a_branch_mask_covers_exactly_the_descendants) {
    knt_skeleton *skeleton = random_skeleton(1, 60, (knt_skeleton_desc){0});
    float mask[60];
    for (uint32_t top = 0; top < 60; top++) {
        for (size_t joint = 0; joint < 60; joint++)
            mask[joint] = 0.25f;
        assert_ok(knt_skeleton_mask_branch(skeleton, top, 1, mask));
        for (uint32_t joint = 0; joint < 60; joint++) {
            uint32_t above = joint;
            while (above != top && above != KNT_NO_JOINT)
                above = knt_skeleton_parent(skeleton, above);
            assert_near(mask[joint], above == top ? 1 : 0.25, 0);
        }
    }
    assert_status(knt_skeleton_mask_branch(skeleton, 60, 1, mask), KNT_INVALID_ARGUMENT);
    assert_status(knt_skeleton_mask_branch(skeleton, 0, NAN, mask), KNT_INVALID_ARGUMENT);
    assert_status(knt_skeleton_mask_branch(skeleton, 0, 1, NULL), KNT_INVALID_ARGUMENT);
    knt_skeleton_destroy(skeleton);
}

TEST(instances_are_independent_and_outlive_the_skeleton) {
    knt_skeleton *skeleton = figure((knt_allocator){0});
    knt_tree *tree = knt_tree_create(NULL);
    knt_node model = node_at(tree, KNT_ROOT, placed_at((knt_vec3){0, 10, 0}));
    knt_node first[JOINTS];
    knt_node second[JOINTS];
    assert_ok(knt_skeleton_instantiate(skeleton, tree, model, first));
    assert_ok(knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, second));
    assert_status(knt_skeleton_instantiate(skeleton, tree, KNT_NO_NODE, second), KNT_INVALID_NODE);
    assert_status(knt_skeleton_instantiate(skeleton, tree, model, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_skeleton_instantiate(NULL, tree, model, second), KNT_INVALID_ARGUMENT);
    assert_status(knt_skeleton_instantiate(skeleton, NULL, KNT_ROOT, second), KNT_INVALID_NODE);
    knt_skeleton_destroy(skeleton);

    assert_int_equal(knt_tree_node_count(tree), 1 + 2 * JOINTS);
    assert_ok(knt_node_set_local_position(tree, second[HIP], (knt_vec3){0, 0, 7}));
    assert_vec3_near(knt_node_world_position(tree, first[HAND]), (knt_vec3){6, 10, 0}, 0);
    assert_vec3_near(knt_node_world_position(tree, second[HAND]), (knt_vec3){4, 0, 7}, 0);
    assert_vec3_near(knt_node_local_shear(tree, first[LEG]), (knt_vec3){0.5f, 0, 0}, 0);
    assert_string_equal(knt_node_name(tree, first[ARM]), names[ARM]);
    assert_true(knt_node_equal(knt_node_next_sibling(tree, first[ARM]), first[LEG]));
    assert_true(knt_node_equal(knt_node_next_sibling(tree, first[HIP]), first[PROP]));
    knt_tree_destroy(tree);
}

static void instantiate_long_chain(void *user) {
    (void)user;
    const uint32_t length = 100000;
    uint32_t *links = malloc(length * sizeof *links);
    knt_node *nodes = malloc(length * sizeof *nodes);
    for (uint32_t joint = 0; joint < length; joint++)
        links[joint] = joint + 1 < length ? joint + 1 : KNT_NO_JOINT;
    knt_skeleton *skeleton = NULL;
    assert_ok(knt_skeleton_create(&(knt_skeleton_desc){.joint_count = length, .parents = links}, &skeleton));
    knt_tree *tree = knt_tree_create(NULL);
    assert_ok(knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, nodes));
    assert_int_equal(knt_node_depth(tree, nodes[0]), length - 1);

    knt_channel slide = {length - 1,
                         KNT_CHANNEL_POSITION,
                         KNT_CURVE_LINEAR,
                         (const float[]){0, 1},
                         (const float[]){0, 0, 0, 8, 0, 0},
                         2};
    test_heap heap = {0};
    knt_clip *clip = NULL;
    assert_ok(knt_clip_create(
        skeleton,
        &(knt_clip_desc){.channels = &slide, .channel_count = 1, .allocator = test_heap_allocator(&heap)},
        &clip));
    assert_true(heap.peak_bytes < 4096);
    assert_ok(knt_clip_apply(clip, 0.5f, tree, nodes, NULL));
    assert_vec3_near(knt_node_world_position(tree, nodes[0]), (knt_vec3){4, 0, 0}, 0);
    knt_character character = {.skeleton = skeleton, .nodes = nodes, .clips = {clip}, .times = {1}};
    assert_ok(knt_crowd_animate(tree, &character, 1));
    assert_vec3_near(knt_node_world_position(tree, nodes[0]), (knt_vec3){8, 0, 0}, 0);
    knt_clip_destroy(clip);
    knt_tree_destroy(tree);
    knt_skeleton_destroy(skeleton);
    free(nodes);
    free(links);
}

TEST(a_chain_of_100000_joints_listed_leaf_first_works_on_a_small_stack) {
    test_on_small_stack(instantiate_long_chain, NULL);
}

static knt_status create_figure(void *heap) {
    knt_skeleton *skeleton = figure(test_heap_allocator(heap));
    knt_status status = skeleton ? KNT_OK : KNT_NO_MEMORY;
    knt_skeleton_destroy(skeleton);
    return status;
}

TEST(a_refused_allocation_leaks_no_skeleton) {
    test_heap heap = {0};
    fail_each_allocation(&heap, create_figure, &heap);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_refused_allocation_leaves_no_half_instance) {
    knt_skeleton *skeleton = figure((knt_allocator){0});
    knt_status status = KNT_NO_MEMORY;
    size_t nth = 0;
    while (status != KNT_OK) {
        test_heap heap = {0};
        knt_tree *tree = knt_tree_create(&(knt_tree_desc){.allocator = test_heap_allocator(&heap)});
        knt_node nodes[JOINTS];
        test_heap_fail_nth(&heap, ++nth);
        status = knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, nodes);
        assert_status(status, heap.refusals > 0 ? KNT_NO_MEMORY : KNT_OK);
        assert_int_equal(knt_tree_node_count(tree), status == KNT_OK ? JOINTS : 0);
        knt_tree_destroy(tree);
        assert_int_equal(heap.live_blocks, 0);
    }
    assert_true(nth > 1);
    knt_skeleton_destroy(skeleton);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skeleton_gives_back_what_it_was_made_from),
        cmocka_unit_test(getters_answer_for_a_missing_skeleton_or_joint),
        cmocka_unit_test(a_bad_description_is_refused),
        cmocka_unit_test(a_branch_mask_covers_exactly_the_descendants),
        cmocka_unit_test(instances_are_independent_and_outlive_the_skeleton),
        cmocka_unit_test(a_chain_of_100000_joints_listed_leaf_first_works_on_a_small_stack),
        cmocka_unit_test(a_refused_allocation_leaks_no_skeleton),
        cmocka_unit_test(a_refused_allocation_leaves_no_half_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
