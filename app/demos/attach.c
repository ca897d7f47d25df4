// A figure that changes size with an item in each hand. The sword grows with it; the torch keeps its size.
#include "demo.h"
#include "figure.h"
#include "shape.h"

#include <math.h>

static const double BREATH = 8; // seconds to grow, shrink and return
static const float MIN_SCALE = 0.2F, MAX_SCALE = 5;

typedef struct attach {
    figure model;
    knt_node root, joints[FIGURE_JOINT_COUNT];
    float chosen_scale; // 0 until a key takes over
} attach;

// An item's origin is its grip, and it points along its own +Y.
static uint32_t make_sword(scene *s) {
    shape sword = shape_begin(20);
    shape_add_cylinder(&sword);
    shape_place(&sword, knt_mat4_scaling((knt_vec3){0.022F, 0.11F, 0.022F}), 0x5A3820);
    shape_add_sphere(&sword);
    shape_place(&sword, shape_placement((knt_vec3){0, -0.12F, 0}, (knt_vec3){0.035F, 0.035F, 0.035F}),
                0xF0B838);
    shape_add_box(&sword, 0.4F);
    shape_place(&sword, shape_placement((knt_vec3){0, 0.11F, 0}, (knt_vec3){0.14F, 0.022F, 0.03F}), 0xF0B838);
    sword.segments = 4;
    shape_add_cylinder(&sword);
    shape_place(&sword, shape_placement((knt_vec3){0, 0.42F, 0}, (knt_vec3){0.05F, 0.3F, 0.014F}), 0xE4ECF4);
    shape_add_cone(&sword);
    shape_place(&sword, shape_placement((knt_vec3){0, 0.78F, 0}, (knt_vec3){0.05F, 0.06F, 0.014F}), 0xE4ECF4);
    return shape_finish(&sword, s, material_plain());
}

static uint32_t make_torch(scene *s) {
    shape torch = shape_begin(20);
    shape_add_cylinder(&torch);
    shape_place(&torch, shape_placement((knt_vec3){0, 0.08F, 0}, (knt_vec3){0.024F, 0.26F, 0.024F}),
                0x8A5A30);
    shape_add_limb(&torch, (knt_vec2){0.06F, 0.34F}, (knt_vec2){0.03F, 0.26F});
    shape_place(&torch, knt_mat4_identity(), 0x50545E);
    return shape_finish(&torch, s, material_plain());
}

static uint32_t make_flame(scene *s) {
    shape flame = shape_begin(20);
    shape_add_limb(&flame, (knt_vec2){0.006F, 0.6F}, (knt_vec2){0.066F, 0.43F});
    for (size_t i = 0; i < flame.vertex_count; i++) {
        float height = (flame.vertices[i].position.y - 0.36F) / 0.25F;
        flame.vertices[i].color = knt_vec4_lerp(color_from_hex(0xFFE070), color_from_hex(0xFF4010), height);
    }
    material fire = material_plain();
    fire.unlit = true;
    return shape_finish(&flame, s, fire);
}

static knt_node hold(scene *s, knt_node hand, const char *socket_name, const char *name, bool keep_size) {
    knt_transform palm = knt_transform_identity();
    palm.position = (knt_vec3){0, -0.06F, 0};
    palm.rotation = knt_quat_from_axis_angle((knt_vec3){1, 0, 0}, KNT_PI / 2);
    knt_node socket = KNT_NO_NODE;
    scene_check(s, knt_socket_create(s->tree, hand, palm, &socket));
    knt_node_set_name(s->tree, socket, socket_name);
    knt_node item = scene_add_node(s, KNT_ROOT, name, (knt_vec3){0, 0, 0});
    scene_check(s, knt_node_attach(s->tree, item, socket, &(knt_attach_desc){.keep_size = keep_size}));
    return item;
}

static void build(scene *s, void *state, size_t figures) {
    (void)figures;
    attach *a = state;
    a->model = figure_create(s, 32);
    a->root = scene_add_node(s, KNT_ROOT, "figure", (knt_vec3){0, 0, 0});
    figure_add(s, &a->model, a->root, color_from_hex(0x38B8C8), a->joints);

    knt_node sword = hold(s, a->joints[FIGURE_RIGHT_HAND], "right_socket", "sword", false);
    knt_node torch = hold(s, a->joints[FIGURE_LEFT_HAND], "left_socket", "torch", true);
    scene_show(s, sword, make_sword(s), 0xFFFFFF, knt_mat4_identity());
    scene_show(s, torch, make_torch(s), 0xFFFFFF, knt_mat4_identity());
    scene_show(s, torch, make_flame(s), 0xFFFFFF, knt_mat4_identity());
    s->setting = (setting){.focus = {0, 1.45F, 0}, .radius = 1.95F, .yaw = 0.2F, .pitch = 0.2F};
}

static void pose(scene *s, void *state, double time) {
    const attach *a = state;
    float scale = a->chosen_scale > 0 ? a->chosen_scale : 1.1F + 0.45F * knt_sin(demo_angle(time / BREATH));
    knt_node_set_local_scale(s->tree, a->root, (knt_vec3){scale, scale, scale});
    const knt_clip *clip = a->model.brandish;
    knt_clip_apply(clip, knt_clip_wrap(clip, time, KNT_WRAP_LOOP), s->tree, a->joints, NULL);
}

static void control(scene *s, void *state, const demo_input *input) {
    attach *a = state;
    float growth = demo_key_axis(input, 'e', 'q');
    if (input->pressed == 'r') {
        a->chosen_scale = 0;
    } else if (growth != 0) {
        float scale = knt_node_local_scale(s->tree, a->root).y * expf(growth * input->seconds);
        a->chosen_scale = knt_clamp(scale, MIN_SCALE, MAX_SCALE);
    }
}

static const key_help KEYS[] = {{"E / Q", "grow, shrink"}, {"R", "let it change by itself"}, {NULL, NULL}};

const demo demo_attach = {
    .name = "attach",
    .summary = "a figure that changes size, with a sword that follows and a torch that does not",
    .keys = KEYS,
    .state_size = sizeof(attach),
    .build = build,
    .pose = pose,
    .control = control};
