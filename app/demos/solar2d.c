// A solar system through the 2D API, whose moon can change parents without a jump.
#include "demo.h"
#include "shape.h"

#include <math.h>

static const float EARTH_DISTANCE = 6;
static const float MOON_DISTANCE_FROM_EARTH = 1.7F;
static const float MOON_DISTANCE_FROM_SUN = 3;
static const double YEAR = 24, DAY = 5, MONTH = 6, SUN_DAY = 60;

typedef struct solar2d {
    knt_node sun, earth, moon, moon_path;
    // The moon's polar coordinates about its parent when it last changed parents. From there it drifts
    // to its usual distance.
    double since;
    float angle, distance, usual_distance;
} solar2d;

static knt_vec2 polar(float distance, float angle) {
    return knt_vec2_rotate((knt_vec2){distance, 0}, angle);
}

// From the XZ plane, where rings are made, to the XY plane, `depth` towards the camera.
static knt_mat4 upright(knt_vec2 centre, float radius, float depth) {
    return knt_mat4_from_axes((knt_vec3){radius, 0, 0}, (knt_vec3){0, 0, radius}, (knt_vec3){0, -radius, 0},
                              (knt_vec3){centre.x, centre.y, depth});
}

typedef struct disc {
    knt_vec2 centre;
    float radius;
    uint32_t color;
} disc;

// Each disc lies a little in front of the one before.
static void add_sprite(scene *s, knt_node node, int32_t layer, const disc *discs, size_t count) {
    shape sprite = shape_begin(64);
    for (size_t i = 0; i < count; i++) {
        shape_add_ring(&sprite, 0);
        shape_place(&sprite, upright(discs[i].centre, discs[i].radius, 0.005F * (float)i), discs[i].color);
    }
    material flat = material_plain();
    flat.unlit = flat.double_sided = true;
    knt_node2d_set_layer(s->tree, node, layer);
    knt_mat4 lifted = knt_mat4_translation((knt_vec3){0, 0, 0.1F * (float)layer});
    scene_show(s, node, shape_finish(&sprite, s, flat), 0xFFFFFF, lifted);
}

static void add_sun_sprite(scene *s, knt_node sun) {
    enum {
        RAYS = 16
    };
    disc discs[RAYS + 2] = {{{0, 0}, 1.55F, 0xFF9F1C}, {{0, 0}, 1.35F, 0xFFD040}};
    for (int i = 0; i < RAYS; i++) {
        discs[2 + i] = (disc){polar(1.9F, demo_angle((double)i / RAYS)), i % 2 ? 0.08F : 0.15F, 0xFFB830};
    }
    add_sprite(s, sun, 1, discs, RAYS + 2);
}

static knt_node add_body(scene *s, knt_node parent, const char *name) {
    return scene_add_node(s, parent, name, (knt_vec3){0, 0, 0});
}

static void build(scene *s, void *state, size_t figures) {
    static const disc earth[] = {{{0, 0}, 0.86F, 0x7CB8FF},          {{0, 0}, 0.78F, 0x2468E0},
                                 {{0.4F, 0.26F}, 0.25F, 0x4CB85C},   {{0.5F, 0}, 0.17F, 0x4CB85C},
                                 {{-0.36F, -0.36F}, 0.2F, 0x4CB85C}, {{-0.3F, 0.48F}, 0.11F, 0x4CB85C}};
    static const disc moon[] = {
        {{0, 0}, 0.32F, 0xD8D8DC}, {{0.17F, 0.08F}, 0.08F, 0x9A9AA4}, {{-0.1F, -0.16F}, 0.06F, 0x9A9AA4}};
    (void)figures;
    solar2d *system = state;
    system->sun = add_body(s, KNT_ROOT, "sun");
    system->earth = add_body(s, system->sun, "earth");
    system->moon = add_body(s, system->earth, "moon");
    system->moon_path = add_body(s, system->earth, "moon_orbit");
    system->angle = 1;
    system->distance = system->usual_distance = MOON_DISTANCE_FROM_EARTH;
    add_sun_sprite(s, system->sun);
    add_sprite(s, system->earth, 2, earth, sizeof earth / sizeof *earth);
    add_sprite(s, system->moon, 3, moon, sizeof moon / sizeof *moon);
    uint32_t orbit_line = shape_orbit_line(s);
    scene_show(s, system->sun, orbit_line, 0x9CB4E8, upright((knt_vec2){0, 0}, EARTH_DISTANCE, 0));
    scene_show(s, system->moon_path, orbit_line, 0x9CB4E8, upright((knt_vec2){0, 0}, 1, 0));
    s->setting = (setting){.radius = 8.8F, .flat = true};
}

// Puts `node` at a distance from its parent in a direction of the world, whichever way the parent is turned.
static void place(knt_tree *tree, knt_node node, float distance, float world_angle) {
    float parent_angle = knt_node2d_world_angle(tree, knt_node_parent(tree, node));
    knt_node2d_set_local_position(tree, node, polar(distance, world_angle - parent_angle));
}

static void pose(scene *s, void *state, double time) {
    const solar2d *system = state;
    knt_node2d_set_local_angle(s->tree, system->sun, demo_angle(time / SUN_DAY));
    place(s->tree, system->earth, EARTH_DISTANCE, demo_angle(time / YEAR));
    knt_node2d_set_world_angle(s->tree, system->earth, demo_angle(time / DAY));

    double elapsed = time - system->since;
    float distance = knt_lerp(system->usual_distance, system->distance, (float)exp(-fabs(elapsed)));
    place(s->tree, system->moon, distance, system->angle + demo_angle(elapsed / MONTH));
    knt_node2d_set_world_angle(s->tree, system->moon, demo_angle(time / MONTH));
    knt_node2d_set_local_scale(s->tree, system->moon_path, (knt_vec2){distance, distance});
}

static void control(scene *s, void *state, const demo_input *input) {
    solar2d *system = state;
    bool to_sun = knt_node_equal(knt_node_parent(s->tree, system->moon), system->earth);
    knt_node parent = to_sun ? system->sun : system->earth;
    if (input->pressed != 'm' ||
        knt_node_set_parent(s->tree, system->moon, parent, KNT_KEEP_WORLD) != KNT_OK) {
        return;
    }
    knt_node_set_parent(s->tree, system->moon_path, parent, KNT_KEEP_LOCAL);
    knt_vec2 offset = knt_node2d_local_position(s->tree, system->moon);
    system->since = input->time;
    system->distance = knt_vec2_length(offset);
    system->angle = knt_atan2(offset.y, offset.x) + knt_node2d_world_angle(s->tree, parent);
    system->usual_distance = to_sun ? MOON_DISTANCE_FROM_SUN : MOON_DISTANCE_FROM_EARTH;
}

static const key_help KEYS[] = {{"M", "switch the moon's parent"}, {NULL, NULL}};

const demo demo_solar2d = {.name = "solar2d",
                           .summary = "the same in 2D, with a moon that changes parents",
                           .keys = KEYS,
                           .state_size = sizeof(solar2d),
                           .build = build,
                           .pose = pose,
                           .control = control};
