// A skinned, animated figure about 1.8 units tall, made in code. It faces +Z, with its feet at the origin.
#ifndef DEMOS_FIGURE_H
#define DEMOS_FIGURE_H

#include "scene.h"

enum {
    FIGURE_HIPS,
    FIGURE_CHEST,
    FIGURE_HEAD,
    FIGURE_LEFT_ARM,
    FIGURE_LEFT_FOREARM,
    FIGURE_LEFT_HAND,
    FIGURE_LEFT_THIGH,
    FIGURE_LEFT_SHIN,
    FIGURE_LEFT_FOOT,
    FIGURE_RIGHT_ARM,
    FIGURE_RIGHT_FOREARM,
    FIGURE_RIGHT_HAND,
    FIGURE_RIGHT_THIGH,
    FIGURE_RIGHT_SHIN,
    FIGURE_RIGHT_FOOT,
    FIGURE_JOINT_COUNT
};

/// What all instances share. The scene owns it.
typedef struct figure {
    knt_skeleton *skeleton;
    knt_skin *skin;
    uint32_t mesh;
    knt_clip *walk, *cheer, *brandish;
} figure;

/// `segments` is the number of sides of a limb.
figure figure_create(scene *s, uint32_t segments);

/// Adds an instance under `parent`, and writes its joints' nodes to `joints`, which must outlive the scene's
/// use.
void figure_add(scene *s, const figure *model, knt_node parent, knt_vec4 tint, knt_node *joints);

#endif
