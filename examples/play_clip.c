// Builds an arm and two clips in code, plays one, and cross-fades to the other.
#include <kinetree/kinetree.h>

#include <stdio.h>

enum {
    SHOULDER,
    ELBOW,
    HAND,
    JOINTS
};

// A clip that swings one joint about Z, out to `degrees` and back, in two seconds.
static knt_clip *make_swing(const knt_skeleton *skeleton, uint32_t joint, float degrees) {
    const float times[] = {0, 1, 2};
    knt_quat out = knt_quat_from_axis_angle((knt_vec3){0, 0, 1}, knt_radians(degrees));
    const float keys[] = {0, 0, 0, 1, out.x, out.y, out.z, out.w, 0, 0, 0, 1};
    knt_channel channel = {
        .joint = joint, .path = KNT_CHANNEL_ROTATION, .times = times, .values = keys, .key_count = 3};
    knt_clip *clip = NULL;
    knt_clip_create(skeleton, &(knt_clip_desc){.channels = &channel, .channel_count = 1}, &clip);
    return clip;
}

int main(void) {
    const uint32_t parents[JOINTS] = {KNT_NO_JOINT, SHOULDER, ELBOW};
    knt_transform rest[JOINTS] = {knt_transform_identity(), knt_transform_identity(),
                                  knt_transform_identity()};
    rest[ELBOW].position.x = rest[HAND].position.x = 1;
    knt_skeleton *skeleton = NULL;
    knt_skeleton_create(&(knt_skeleton_desc){.joint_count = JOINTS, .parents = parents, .rest = rest},
                        &skeleton);
    knt_clip *wave = make_swing(skeleton, ELBOW, 90);
    knt_clip *raise_arm = make_swing(skeleton, SHOULDER, 90);

    knt_tree *tree = knt_tree_create(NULL);
    knt_node nodes[JOINTS];
    knt_player *player = NULL;
    bool ready = wave && raise_arm && knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, nodes) == KNT_OK &&
                 knt_player_create(skeleton, &player) == KNT_OK;

    knt_player_play(player, wave, &(knt_play_desc){.wrap = KNT_WRAP_LOOP});
    for (int frame = 1; ready && frame <= 8; frame++) {
        if (frame == 5)
            knt_player_play(player, raise_arm, &(knt_play_desc){.fade = 0.5f});
        knt_player_advance(player, 0.25f);
        knt_pose_apply(knt_player_pose(player), tree, nodes, NULL);
        knt_vec3 hand = knt_node_world_position(tree, nodes[HAND]);
        printf("%.2f s: the hand is at (%.2f, %.2f)\n", 0.25 * frame, (double)hand.x, (double)hand.y);
    }

    knt_player_destroy(player);
    knt_tree_destroy(tree);
    knt_clip_destroy(raise_arm);
    knt_clip_destroy(wave);
    knt_skeleton_destroy(skeleton);
    return ready ? 0 : 1;
}
