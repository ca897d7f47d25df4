// Finding nodes and moving them.
#include "built_tree.h"
#include "files.h"

#include <stdio.h>
#include <string.h>

static knt_status move(knt_gltf_editor *editor, uint32_t node, uint32_t parent) {
    return knt_gltf_editor_reparent(editor, node, parent, KNT_KEEP_WORLD, &failure);
}

static uint32_t find(knt_gltf_editor *editor, const char *text) {
    uint32_t index = NONE;
    knt_gltf_editor_find(editor, text, &index, &failure);
    return index;
}

TEST(nodes_are_found_by_index_name_or_path) {
    knt_gltf_editor *editor = edit_json(
        GLTF("'nodes':[{'name':'left','children':[1]},{'name':'hand'},{'name':'right','children':[3]},"
             "{'name':'hand','children':[4]},{'children':[5]},{'name':'a/b'},{'name':'@x','children':[7]},"
             "{'name':'left','children':[8]},{'name':'hand'}]"));
    static const struct {
        const char *text;
        uint32_t index;
    } cases[] = {
        {"@4", 4},           {"right", 2},         {"right/hand", 3},  {"left/hand", 1}, {"/left", 0},
        {"@x/left/hand", 8}, {"a/b", 5},           {"hand/@4/a/b", 5}, {"@x", 6},        {"ight", NONE},
        {"/hand", NONE},     {"xright", NONE},     {"up/right", NONE}, {"", NONE},       {"@", NONE},
        {"@9", NONE},        {"@4294967296", NONE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(find(editor, cases[i].text), cases[i].index);
    uint32_t index = 0;
    assert_refused(knt_gltf_editor_find(editor, "foot", &index, &failure), KNT_NOT_FOUND, "\"foot\"");
    assert_refused(knt_gltf_editor_find(editor, "hand", &index, &failure), KNT_AMBIGUOUS,
                   "@1 (left/hand), @3 (right/hand), @8 (@x/left/hand)");
}

TEST(long_paths_and_lists_are_cut_short) {
    char name[201] = "";
    for (size_t i = 0; i < 100; i++)
        memcpy(name + 2 * i, "é", 3);
    knt_tree *tree = new_tree(false);
    knt_node node = KNT_ROOT;
    for (int i = 0; i < 20; i++) {
        node = knt_node_create(tree, node);
        assert_ok(knt_node_set_name(tree, node, i < 10 ? name : "x\x1b"));
    }
    assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, "in/long.glb", NULL, NULL));
    knt_gltf_editor *editor = edit("in/long.glb");
    assert_int_equal(find(editor, "x\x1b"), NONE);
    assert_says(failure.cause, "with 10 nodes: @10 (.../");
    assert_says(failure.cause, "éé.../x?), @11 (");
    assert_says(failure.cause, ") and more");
}

TEST(random_scenes_keep_their_world_matrices) {
    enum {
        COUNT = 24
    };
    for (uint64_t seed = 1; seed <= 60; seed++) {
        test_random random = {seed};
        knt_tree *tree = new_tree(false);
        knt_node nodes[COUNT];
        build_random_tree(tree, &random, nodes, COUNT);
        assert_ok(knt_gltf_save_tree(tree, KNT_ROOT, "in/a.glb", NULL, NULL));
        const char *path = "in/a.glb";
        for (int round = 0; round < 3; round++) {
            knt_gltf_editor *editor = edit(path);
            for (int i = 0; i < 3; i++) {
                uint32_t node = test_random_below(&random, COUNT);
                knt_status status = move(editor, node, test_random_below(&random, COUNT + 1) - 1);
                assert_true(status == KNT_OK || status == KNT_CYCLE);
            }
            path = save(editor, "out/a.glb");
        }
        assert_worlds(plain_worlds(path), plain_worlds("in/a.glb"), COUNT, 1e-4);
        assert_worlds(our_worlds(path, NONE, 0), plain_worlds("in/a.glb"), COUNT, 1e-4);
    }
}

TEST(keeping_local_changes_only_the_links) {
    knt_gltf_editor *editor = edit(write_figure("figure"));
    assert_ok(knt_gltf_editor_reparent(editor, BIRD, TABLE, KNT_KEEP_LOCAL, NULL));
    assert_json(save(editor, "out/a.gltf"), "nodes/5/children", "[7,6]");
    assert_json("out/a.gltf", "scenes/0", "{'name':'stage','nodes':[0,4,5]}");
    assert_json("out/a.gltf", "nodes/8", NULL);
    assert_vec3_near(knt_mat4_position(our_worlds("out/a.gltf", 0, 1)[BIRD]), (knt_vec3){11, 3, 1}, 1e-6);
}

TEST(an_animated_node_keeps_its_motion_through_one_helper) {
    const char *path = write_figure("figure");
    const uint32_t parents[] = {LAMP, LAMP, 8, RIG, NONE, TABLE};
    const char *from = path;
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        knt_gltf_editor *editor = edit(from);
        assert_ok(move(editor, BIRD, parents[i]));
        from = save(editor, "out/a.gltf");
        assert_worlds(our_worlds(from, 0, 0.6f), our_worlds(path, 0, 0.6f), FIGURE_NODES, 2e-6);
        assert_worlds(plain_worlds(from), plain_worlds(path), FIGURE_NODES, 2e-6);
    }
    assert_json(from, "nodes/6", "{'name':'bird','translation':[0,3,0],'rotation':[0,0.6,0,0.8]}");
    assert_json(from, "nodes/8/children", "[6]");
    assert_json(from, "nodes/10", NULL);
    assert_int_equal(find(edit(from), "table/bird"), BIRD);
    assert_string_equal(notes, "");
}

TEST(a_helper_that_serves_others_stays_behind) {
    const char *path = write_figure("figure");
    knt_gltf_editor *editor = edit(path);
    assert_ok(move(editor, BIRD, RIG));
    assert_ok(move(editor, LAMP, 8));
    assert_ok(knt_gltf_editor_set_name(editor, 8, "perch", NULL));
    assert_int_equal(find(editor, "rig/perch/bird"), BIRD);
    assert_ok(move(editor, BIRD, TABLE));
    assert_worlds(our_worlds(save(editor, "out/a.gltf"), 0, 1), our_worlds(path, 0, 1), FIGURE_NODES, 2e-6);
}

TEST(no_helper_is_added_where_it_would_do_nothing) {
    knt_gltf_editor *editor = edit(write_figure("figure"));
    assert_ok(move(editor, BIRD, BODY));
    assert_json(save(editor, "out/a.gltf"), "nodes/4/children", "[6]");
    assert_json("out/a.gltf", "extensionsUsed", NULL);
}

TEST(a_node_animated_through_a_pointer_gets_a_helper_too) {
    const char *path = write_figure("figure");
    patch_json(
        path, "animations/0/channels/1/target",
        "{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'/nodes/6/translation'}}}");
    knt_gltf_editor *editor = edit(path);
    assert_ok(move(editor, BIRD, RIG));
    assert_json(save(editor, "out/a.gltf"), "nodes/8/scale", "[2,2,2]");
    assert_ok(knt_gltf_editor_freeze(editor, 0, 1, NULL));
    assert_json(save(editor, "out/a.gltf"), "nodes/6/translation", "[4,3,1]");
    assert_string_equal(notes, "");
}

TEST(under_an_animated_parent_the_rest_pose_is_kept_and_the_user_told) {
    const char *path = write_figure("figure");
    knt_gltf_editor *editor = edit(path);
    assert_ok(move(editor, TABLE, HAND));
    assert_string_equal(notes, "rig/hip/arm is animated, so the rest pose is what is kept: "
                               "rig/hip/arm/hand/table now follows its new parent\n");
    assert_worlds(plain_worlds(save(editor, "out/a.gltf")), plain_worlds(path), FIGURE_NODES, 1e-6);
    assert_vec3_near(knt_mat4_position(our_worlds("out/a.gltf", 0, 1)[TABLE]), (knt_vec3){0.5f, 3.5f, 0},
                     1e-5);

    notes[0] = '\0';
    assert_ok(move(editor, LAMP, HAND));
    assert_string_equal(notes, "");
    assert_ok(move(editor, LAMP, NONE));
    assert_says(notes, "arm is animated");
    assert_ok(move(editor, BODY, BIRD));
    assert_says(notes, "bird is animated");
    assert_says(notes, "bird/body has a skinned mesh");
}

TEST(an_impossible_move_is_refused_and_changes_nothing) {
    const char *path = write_figure("figure");
    patch_json(path, "nodes/5/scale", "[0,1,1]");
    knt_gltf_editor *editor = edit(path);
    save(editor, "out/before.gltf");
    assert_refused(move(editor, RIG, HAND), KNT_CYCLE, "rig cannot go under rig/hip/arm/hand");
    assert_refused(move(editor, RIG, RIG), KNT_CYCLE, "cycle");
    assert_refused(move(editor, RIG, TABLE), KNT_SINGULAR, "flattened");
    assert_refused(move(editor, BIRD, TABLE), KNT_SINGULAR, "flattened");
    assert_refused(move(editor, LAMP, NONE), KNT_SINGULAR, "flattened");
    assert_refused(move(editor, HAND, NONE), KNT_INVALID_ARGUMENT, "no common root");
    assert_refused(move(editor, ARM, BIRD), KNT_INVALID_ARGUMENT, "no common root");
    assert_string_equal(failure.place, "nodes[2]");
    assert_refused(move(editor, 8, NONE), KNT_INVALID_NODE, "@8");
    assert_refused(move(editor, RIG, 8), KNT_INVALID_NODE, "@8");
    assert_status(knt_gltf_editor_reparent(editor, BIRD, RIG, 2, NULL), KNT_INVALID_ARGUMENT);
    assert_same_files(save(editor, "out/after.gltf"), "out/before.gltf");
}

TEST(a_skins_skeleton_stays_above_its_joints) {
    knt_gltf_editor *editor = edit(write_figure("figure"));
    assert_ok(move(editor, HIP, TABLE));
    assert_json(save(editor, "out/a.gltf"), "skins/0/skeleton", "1");
    assert_ok(move(editor, HAND, LAMP));
    assert_json(save(editor, "out/a.gltf"), "skins/0/skeleton", "5");
}

TEST(a_skin_that_was_already_broken_does_not_block_edits) {
    knt_gltf_editor *editor = edit_json(GLTF("'nodes':[{},{},{}],'skins':[{'joints':[0,1],'skeleton':0}]"));
    assert_ok(move(editor, 1, 2));
    assert_json(save(editor, "out/a.gltf"), "skins", "[{'joints':[0,1]}]");
}

TEST(a_skinned_mesh_is_not_parted_from_the_scene_of_its_joints) {
    const char *path = write_figure("figure");
    patch_json(path, "scenes", "[{'nodes':[0,4,6]},{'nodes':[5]},{'nodes':[4]}]");
    knt_gltf_editor *editor = edit(path);
    assert_refused(move(editor, HIP, LAMP), KNT_INVALID_ARGUMENT, "body would be in scenes[0] without");
    assert_refused(move(editor, BODY, LAMP), KNT_INVALID_ARGUMENT, "scenes[1]");
    assert_ok(move(editor, RIG, BIRD));
}

TEST(a_detached_node_stays_in_its_scenes) {
    knt_gltf_editor *editor =
        edit_json(GLTF("'scene':1,'scenes':[{'nodes':[3,0]},{'nodes':[0]},{'nodes':[2]}],"
                       "'nodes':[{'children':[1]},{},{},{},{'children':[5]},{}]"));
    assert_ok(move(editor, 1, NONE));
    assert_ok(move(editor, 5, NONE));
    assert_string_equal(notes, "");
    assert_ok(move(editor, 2, 3));
    assert_string_equal(notes, "@3/@2 leaves scenes[2], which its new parent is not in\n");
    assert_json(save(editor, "out/a.gltf"), "scenes", "[{'nodes':[3,0,1]},{'nodes':[0,1]},{}]");
    assert_ok(move(editor, 2, NONE));
    assert_json(save(editor, "out/a.gltf"), "scenes", "[{'nodes':[3,2,0,1]},{'nodes':[0,1]},{}]");
}

TEST(a_far_position_keeps_its_digits) {
    knt_gltf_editor *editor =
        edit_json(GLTF("'nodes':[{'translation':[0,6378137.125,0],'children':[1]},{'translation':[0,0.25,0]},"
                       "{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,6378137.125,1]}]"));
    assert_ok(move(editor, 1, 2));
    assert_json(save(editor, "out/a.gltf"), "nodes/1/translation", "[0,6378137.375,-6378137.125]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(nodes_are_found_by_index_name_or_path),
        FILE_TEST(long_paths_and_lists_are_cut_short),
        FILE_TEST(random_scenes_keep_their_world_matrices),
        FILE_TEST(keeping_local_changes_only_the_links),
        FILE_TEST(an_animated_node_keeps_its_motion_through_one_helper),
        FILE_TEST(a_helper_that_serves_others_stays_behind),
        FILE_TEST(no_helper_is_added_where_it_would_do_nothing),
        FILE_TEST(a_node_animated_through_a_pointer_gets_a_helper_too),
        FILE_TEST(under_an_animated_parent_the_rest_pose_is_kept_and_the_user_told),
        FILE_TEST(an_impossible_move_is_refused_and_changes_nothing),
        FILE_TEST(a_skins_skeleton_stays_above_its_joints),
        FILE_TEST(a_skin_that_was_already_broken_does_not_block_edits),
        FILE_TEST(a_skinned_mesh_is_not_parted_from_the_scene_of_its_joints),
        FILE_TEST(a_detached_node_stays_in_its_scenes),
        FILE_TEST(a_far_position_keeps_its_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
