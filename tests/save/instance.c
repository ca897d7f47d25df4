// Saving an asset whose nodes were edited in a live tree.
#include "files.h"
#include "turns.h"

typedef struct stage {
    const knt_gltf *asset;
    knt_tree *tree;
    knt_node top;
    knt_node *nodes;
} stage;

static stage open_stage(const char *path) {
    stage s = {.asset = load(path), .tree = new_tree(false)};
    s.top = knt_node_create(s.tree, KNT_ROOT);
    s.nodes = instantiate(s.asset, s.tree, s.top);
    return s;
}

static knt_status save_stage(stage s) {
    return knt_gltf_save(s.asset, s.tree, s.top, s.nodes, "out/a.gltf", NULL, &failure);
}

static void assert_rest_pose_saved(stage s) {
    assert_ok(save_stage(s));
    const knt_mat4 *ours = our_worlds("out/a.gltf", NONE, 0);
    const knt_mat4 *plain = plain_worlds("out/a.gltf");
    for (size_t i = 0; i < FIGURE_NODES; i++) {
        knt_mat4 world = knt_node_local_to_world(s.tree, s.nodes[i]);
        assert_worlds(&ours[i], &world, 1, 3e-6);
        assert_worlds(&plain[i], &world, 1, 3e-6);
    }
}

TEST(an_untouched_instance_saves_as_the_asset_does) {
    const char *path = write_figure("figure");
    patch_json(path, "nodes/5/translation", "[6378137.123,0,0]");
    stage s = open_stage(path);
    assert_ok(knt_node_set_local_position(s.tree, s.top, (knt_vec3){5, 5, 5}));
    assert_ok(knt_gltf_pose(s.asset, 0, 0.5f, s.tree, s.nodes, NULL));
    assert_ok(knt_gltf_pose(s.asset, NONE, 0, s.tree, s.nodes, NULL));
    assert_ok(save_stage(s));
    assert_same_files("out/a.gltf", save(edit(path), "out/b.gltf"));
}

TEST(names_links_order_and_new_nodes_are_saved) {
    stage s = open_stage(write_figure("figure"));
    knt_node shelf = knt_node_create(s.tree, s.top);
    knt_node_create(s.tree, KNT_ROOT);
    assert_ok(knt_node_set_name(s.tree, shelf, "shelf"));
    assert_ok(knt_node_set_name(s.tree, s.nodes[HAND], "paw"));
    assert_ok(knt_node_set_parent(s.tree, s.nodes[LAMP], shelf, KNT_KEEP_WORLD));
    assert_ok(knt_node_set_parent(s.tree, s.nodes[TABLE], s.nodes[LAMP], KNT_KEEP_LOCAL));
    assert_ok(knt_node_set_sibling_index(s.tree, s.nodes[BIRD], 0));
    assert_ok(knt_node_set_local_euler(s.tree, s.nodes[ARM], (knt_vec3){0, 0, 7}));
    assert_rest_pose_saved(s);
    assert_json("out/a.gltf", "scenes/0/nodes", "[6,0,4,8]");
    assert_json("out/a.gltf", "nodes/8", "{'name':'shelf','children':[9]}");
    assert_json("out/a.gltf", "nodes/3", "{'name':'paw','translation':[0,1,0]}");
    assert_json("out/a.gltf", "nodes/2/extensions/KNT_transform/euler", "[0,0,7]");

    stage again = open_stage("out/a.gltf");
    assert_ok(knt_node_set_local_euler(again.tree, again.nodes[ARM], (knt_vec3){0, 0, 8}));
    assert_rest_pose_saved(again);
    assert_json("out/a.gltf", "nodes/10", NULL);
}

TEST(a_reparented_animated_node_keeps_its_motion) {
    const char *path = write_figure("figure");
    stage s = open_stage(path);
    assert_ok(knt_node_set_parent(s.tree, s.nodes[BIRD], s.nodes[LAMP], KNT_KEEP_WORLD));
    assert_ok(knt_node_set_parent(s.tree, s.nodes[ARM], s.nodes[RIG], KNT_KEEP_LOCAL));
    assert_rest_pose_saved(s);
    assert_worlds(our_worlds("out/a.gltf", 0, 0.8f), our_worlds(path, 0, 0.8f), FIGURE_NODES, 3e-6);
    assert_json("out/a.gltf", "skins/0/skeleton", "0");
}

TEST(an_animated_node_keeps_its_own_parts_under_shear_and_inheritance) {
    stage s = open_stage(write_figure("figure"));
    assert_ok(knt_node_set_local_shear(s.tree, s.nodes[BIRD], (knt_vec3){0.5f, 0, 0.2f}));
    assert_ok(knt_node_set_inheritance(s.tree, s.nodes[ARM], KNT_IGNORE_SCALE, KNT_KEEP_LOCAL));
    assert_rest_pose_saved(s);
    assert_json("out/a.gltf", "nodes/6/rotation", "[0,0.6,0,0.8]");
    assert_json("out/a.gltf", "nodes/6/extensions/KNT_transform/helpers", "2");
    assert_json("out/a.gltf", "nodes/2/translation", "[0,1,0]");
    assert_ok(knt_gltf_pose(s.asset, 0, 1, s.tree, s.nodes, NULL));
    assert_mat4_near(our_worlds("out/a.gltf", 0, 1)[BIRD], knt_node_local_to_world(s.tree, s.nodes[BIRD]), 0);

    assert_ok(knt_node_set_local_scale(s.tree, s.nodes[BIRD], (knt_vec3){0, 1, 1}));
    assert_refused(save_stage(s), KNT_SINGULAR, "bird cannot be written");
}

TEST(the_scenes_that_were_left_out_stay_as_they_are) {
    const char *path = write_figure("figure");
    patch_json(path, "scenes", "[{'nodes':[5]},{'nodes':[6,0,4]}]");
    stage s = open_stage(path);
    s.top = knt_node_create(s.tree, KNT_ROOT);
    knt_gltf_instance_desc desc = {.scene = s.asset->default_scene};
    assert_ok(knt_gltf_instantiate(s.asset, s.tree, s.top, &desc, s.nodes));
    assert_ok(knt_node_set_parent(s.tree, s.nodes[LAMP], s.top, KNT_KEEP_LOCAL));
    assert_ok(save_stage(s));
    assert_json("out/a.gltf", "scenes", "[{'nodes':[5,7]},{'nodes':[6,0,4]}]");
    assert_json("out/a.gltf", "nodes/2", "{'name':'arm','children':[3],'translation':[0,1,0]}");
}

TEST(helpers_that_were_kept_as_leaves_are_not_saved_twice) {
    knt_gltf_editor *editor = edit(write_figure("figure"));
    assert_ok(knt_gltf_editor_reparent(editor, LAMP, NONE, KNT_KEEP_WORLD, NULL));
    stage s = open_stage(save(editor, "out/b.gltf"));
    s.top = knt_node_create(s.tree, KNT_ROOT);
    assert_ok(knt_gltf_instantiate(s.asset, s.tree, s.top, &(knt_gltf_instance_desc){.keep_helpers = true},
                                   s.nodes));
    assert_rest_pose_saved(s);
    assert_json("out/a.gltf", "nodes/9", NULL);
    knt_node_create(s.tree, s.nodes[8]);
    assert_refused(save_stage(s), KNT_INVALID_NODE, "@8");
}

TEST(an_instance_that_no_longer_fits_its_file_is_refused) {
    const char *path = write_figure("figure");
    patch_json(path, "nodes/6/scale", "[0,0,0]");
    stage s = open_stage(path);
    assert_ok(knt_node_set_parent(s.tree, s.nodes[HAND], s.top, KNT_KEEP_WORLD));
    assert_refused(save_stage(s), KNT_INVALID_ARGUMENT, "no common root");
    assert_ok(knt_node_set_parent(s.tree, s.nodes[HAND], KNT_ROOT, KNT_KEEP_WORLD));
    assert_refused(save_stage(s), KNT_INVALID_NODE, "no longer below");
    assert_ok(knt_node_set_parent(s.tree, s.nodes[BIRD], s.nodes[RIG], KNT_KEEP_WORLD));
    assert_refused(save_stage(s), KNT_SINGULAR, "bird cannot keep its own motion");
    assert_ok(knt_node_destroy(s.tree, s.nodes[HAND]));
    assert_refused(save_stage(s), KNT_INVALID_NODE, "hand was destroyed");
    s.nodes[HAND] = KNT_NO_NODE;
    assert_refused(save_stage(s), KNT_INVALID_NODE, "hand was destroyed");
    assert_int_equal(count_files("out"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(an_untouched_instance_saves_as_the_asset_does),
        FILE_TEST(names_links_order_and_new_nodes_are_saved),
        FILE_TEST(a_reparented_animated_node_keeps_its_motion),
        FILE_TEST(an_animated_node_keeps_its_own_parts_under_shear_and_inheritance),
        FILE_TEST(the_scenes_that_were_left_out_stay_as_they_are),
        FILE_TEST(helpers_that_were_kept_as_leaves_are_not_saved_twice),
        FILE_TEST(an_instance_that_no_longer_fits_its_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
