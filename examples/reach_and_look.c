// Inverse kinematics on a mirrored figure: its hand reaches for a cup, and its neck and head look at it.
#include <kinetree/kinetree.h>

#include <stdio.h>

static knt_node add_joint(knt_tree *tree, knt_node parent, knt_vec3 position) {
    knt_node joint = knt_node_create(tree, parent);
    knt_node_set_local_position(tree, joint, position);
    return joint;
}

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node chest = add_joint(tree, KNT_ROOT, (knt_vec3){0, 1.4f, 0});
    knt_node shoulder = add_joint(tree, chest, (knt_vec3){0.2f, 0, 0});
    knt_node elbow = add_joint(tree, shoulder, (knt_vec3){0.3f, 0, 0});
    knt_node hand = add_joint(tree, elbow, (knt_vec3){0.3f, 0, 0});
    knt_node neck = add_joint(tree, chest, (knt_vec3){0, 0.1f, 0});
    knt_node head = add_joint(tree, neck, (knt_vec3){0, 0.1f, 0});
    knt_node_set_local_scale(tree, chest, (knt_vec3){-1.2f, 1, 1});

    const knt_vec3 cup = {-0.3f, 1.2f, 0.4f};
    const knt_vec3 floor_behind = {-0.5f, 0, -1};
    knt_ik_two_bone(tree, shoulder, elbow, hand, cup, 1, &(knt_two_bone_desc){.pole = &floor_behind});
    knt_ik_aim_chain(tree, (const knt_node[]){neck, head}, 2, cup, 1, NULL);

    knt_vec3 at = knt_node_world_position(tree, hand);
    knt_vec3 gaze = knt_node_direction_to_world(tree, head, (knt_vec3){0, 0, 1});
    float miss = knt_vec3_angle(gaze, knt_vec3_sub(cup, knt_node_world_position(tree, head)));
    printf("the hand is at (%.2f, %.2f, %.2f) and the gaze is %.2f degrees off\n", (double)at.x, (double)at.y,
           (double)at.z, (double)knt_degrees(miss));
    knt_tree_destroy(tree);
    return 0;
}
