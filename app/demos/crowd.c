// Many figures that share one skeleton. They walk in rings, each at its own point of the clip, while a
// cheer ripples outwards through their upper bodies.
#include "demo.h"
#include "figure.h"

#include <stdio.h>

static const float FIRST_RADIUS = 2, RING_GAP = 1.4F, FIGURE_GAP = 1.35F;
static const double WALK_SPEED = 1.2, RIPPLE_SECONDS = 4, RIPPLE_LENGTH = 14;

typedef struct member {
    knt_node joints[FIGURE_JOINT_COUNT];
    float ring_radius;
} member;

typedef struct crowd {
    figure model;
    float upper_body[FIGURE_JOINT_COUNT];
    member *members;
    knt_character *characters;
    size_t count;
    knt_node *rings;
    size_t ring_count;
} crowd;

static float ring_radius(size_t ring) {
    return FIRST_RADIUS + RING_GAP * (float)ring;
}

// Neighbouring rings go opposite ways.
static float ring_direction(size_t ring) {
    return ring % 2 ? -1 : 1;
}

static knt_vec4 rainbow(float angle) {
    knt_vec3 wave = {knt_cos(angle), knt_cos(angle - 2.1F), knt_cos(angle + 2.1F)};
    knt_vec3 color = knt_vec3_add((knt_vec3){0.66F, 0.6F, 0.66F}, knt_vec3_scale(wave, 0.33F));
    return knt_vec4_from_vec3(knt_vec3_mul(color, knt_vec3_mul(color, color)), 1);
}

// Fills a new ring with as many of `wanted` figures as fit.
static void add_ring(scene *s, crowd *c, size_t wanted) {
    char name[32];
    size_t ring = c->ring_count++;
    float radius = ring_radius(ring);
    size_t room = (size_t)(2 * KNT_PI * radius / FIGURE_GAP);
    size_t count = wanted < room ? wanted : room;
    (void)snprintf(name, sizeof name, "ring_%zu", ring);
    c->rings[ring] = scene_add_node(s, KNT_ROOT, name, (knt_vec3){0, 0, 0});
    for (size_t i = 0; i < count; i++, c->count++) {
        float angle = demo_angle((double)i / (double)count);
        (void)snprintf(name, sizeof name, "figure_%zu", c->count);
        knt_node root = scene_add_node(s, c->rings[ring], name,
                                       (knt_vec3){radius * knt_sin(angle), 0, radius * knt_cos(angle)});
        knt_node_set_local_euler(s->tree, root, (knt_vec3){0, angle + ring_direction(ring) * KNT_PI / 2, 0});
        member *m = &c->members[c->count];
        m->ring_radius = radius;
        figure_add(s, &c->model, root, rainbow(0.36F * (float)ring + 0.25F * knt_sin(angle)), m->joints);
        c->characters[c->count] = (knt_character){.skeleton = c->model.skeleton,
                                                  .nodes = m->joints,
                                                  .clips = {c->model.walk, c->model.cheer},
                                                  .mask = c->upper_body};
    }
}

static void build(scene *s, void *state, size_t figures) {
    crowd *c = state;
    c->model = figure_create(s, 7);
    c->members = scene_allocate(s, figures, sizeof *c->members);
    c->characters = scene_allocate(s, figures, sizeof *c->characters);
    c->rings = scene_allocate(s, figures, sizeof *c->rings);
    scene_check(s, knt_skeleton_mask_branch(c->model.skeleton, FIGURE_CHEST, 1, c->upper_body));
    while (s->status == KNT_OK && c->count < figures) {
        add_ring(s, c, figures - c->count);
    }
    knt_tree_optimize(s->tree);
    float reach = ring_radius(c->ring_count);
    s->setting = (setting){.focus = {0, 0.9F - 0.08F * reach, 0}, .radius = 1 + 0.6F * reach, .pitch = 0.5F};
}

static void pose(scene *s, void *state, double time) {
    const crowd *c = state;
    for (size_t ring = 0; ring < c->ring_count; ring++) {
        double laps = ring_direction(ring) * WALK_SPEED * time / (2 * KNT_PI * ring_radius(ring));
        knt_node_set_local_euler(s->tree, c->rings[ring], (knt_vec3){0, demo_angle(laps), 0});
    }
    for (size_t i = 0; i < c->count; i++) {
        knt_character *character = &c->characters[i];
        double own_time = time + 0.618 * (double)i;
        float ripple = knt_sin(demo_angle(time / RIPPLE_SECONDS - c->members[i].ring_radius / RIPPLE_LENGTH));
        character->times[0] = knt_clip_wrap(c->model.walk, own_time, KNT_WRAP_LOOP);
        character->times[1] = knt_clip_wrap(c->model.cheer, own_time, KNT_WRAP_LOOP);
        character->blend = knt_clamp(2 * ripple - 0.6F, 0, 1);
    }
    knt_crowd_animate(s->tree, c->characters, c->count);
}

static const key_help KEYS[] = {{NULL, NULL}};

const demo demo_crowd = {.name = "crowd",
                         .summary = "1,000 animated figures, or as many as --count says",
                         .keys = KEYS,
                         .state_size = sizeof(crowd),
                         .figures = DEMO_DEFAULT_FIGURES,
                         .build = build,
                         .pose = pose};
