// A solar system. Each body hangs from a pivot that turns about its parent, and ignores the rotation above
// it, so its spin, its orbit and its parent's spin are all independent, and its axis stays fixed in space.
#include "demo.h"
#include "planet_skin.h"
#include "shape.h"

#include <stdio.h>

typedef struct body {
    const char *name;
    int parent;
    float radius, distance;
    float year, day; // seconds for one orbit and for one spin
    float tilt;      // degrees
    float phase;     // turns along the orbit at time 0
    planet_skin skin;
} body;

enum {
    SUN,
    MERCURY,
    EARTH,
    MOON,
    MARS,
    SATURN,
    BODY_COUNT
};

static const body BODIES[BODY_COUNT] = {
    [SUN] = {"sun", SUN, 2, 0, 1, 30, 0, 0, {{0xFFB020, 0xFFD040, 0xFFF0A0}, {5, 5, 5}, 0, 0}},
    [MERCURY] =
        {"mercury", SUN, 0.36F, 3.6F, 11, 9, 0, 0.47F, {{0x8A7462, 0xB89C80, 0xE0CBB0}, {3, 3, 3}, 0, 0}},
    [EARTH] = {"earth",
               SUN,
               0.9F,
               7.2F,
               36,
               5,
               23.4F,
               0.06F,
               {{0x2468E0, 0x3C9E4A, 0xC8B46E}, {1.9F, 1.9F, 1.9F}, 0.58F, 0.07F}},
    [MOON] = {"moon", EARTH, 0.28F, 1.7F, 7, 11, 0, 0.8F, {{0x909094, 0xC8C8CC, 0xEEEEEE}, {3, 3, 3}, 0, 0}},
    [MARS] = {"mars",
              SUN,
              0.58F,
              10.2F,
              62,
              6,
              25.2F,
              0.58F,
              {{0x8E3A20, 0xD0582C, 0xEC9A5C}, {2.5F, 2.5F, 2.5F}, 0, 0.04F}},
    [SATURN] = {"saturn",
                SUN,
                1.25F,
                14,
                110,
                4,
                -26.7F,
                0.36F,
                {{0xB48C58, 0xE2C48E, 0xF8ECCC}, {0.3F, 6, 0.3F}, 0, 0}},
};

static const float HURRY = 4; // extra seconds of motion for each second that a key is held

// Seconds of motion as a function of time, which can change direction without a jump.
typedef struct dial {
    double offset, direction;
} dial;

typedef struct solar {
    knt_node pivots[BODY_COUNT], bodies[BODY_COUNT];
    dial spin, orbit;
} solar;

static void add_rings(scene *s, knt_node planet, float radius) {
    static const struct {
        float inner, outer;
        uint32_t color;
    } rings[] = {{1.3F, 1.48F, 0x6E5F4A}, {1.5F, 1.82F, 0xB09C78}, {1.88F, 2.1F, 0x85785F}};
    shape bands = shape_begin(96);
    for (size_t i = 0; i < sizeof rings / sizeof *rings; i++) {
        float outer = rings[i].outer * radius;
        shape_add_ring(&bands, rings[i].inner / rings[i].outer);
        shape_place(&bands, knt_mat4_scaling((knt_vec3){outer, 1, outer}), rings[i].color);
    }
    material dust = material_plain();
    dust.double_sided = dust.unlit = true;
    scene_show(s, planet, shape_finish(&bands, s, dust), 0xFFFFFF, knt_mat4_identity());
}

static void add_axis(scene *s, knt_node planet, float radius) {
    shape rod = shape_begin(8);
    shape_add_cylinder(&rod);
    material glowing = material_plain();
    glowing.unlit = true;
    scene_show(s, planet, shape_finish(&rod, s, glowing), 0xC8D8F0,
               knt_mat4_scaling((knt_vec3){0.014F, 1.5F * radius, 0.014F}));
}

static void add_body(scene *s, solar *system, int index, uint32_t orbit_line) {
    const body *b = &BODIES[index];
    knt_node pivot = KNT_ROOT;
    if (index != SUN) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s_orbit", b->name);
        pivot = system->pivots[index] =
            scene_add_node(s, system->bodies[b->parent], name, (knt_vec3){0, 0, 0});
        knt_node_set_inheritance(s->tree, pivot, KNT_IGNORE_ROTATION, KNT_KEEP_LOCAL);
        scene_show(s, pivot, orbit_line, 0x7C94C8, knt_mat4_scaling((knt_vec3){b->distance, 1, b->distance}));
    }
    knt_node node = system->bodies[index] = scene_add_node(s, pivot, b->name, (knt_vec3){b->distance, 0, 0});
    knt_node_set_inheritance(s->tree, node, index == SUN ? 0 : KNT_IGNORE_ROTATION, KNT_KEEP_LOCAL);

    shape ball = shape_begin(48);
    shape_add_sphere(&ball);
    material surface = planet_skin_paint(s, &b->skin);
    surface.unlit = index == SUN;
    scene_show(s, node, shape_finish(&ball, s, surface), 0xFFFFFF,
               knt_mat4_scaling((knt_vec3){b->radius, b->radius, b->radius}));
}

static void build(scene *s, void *state, size_t figures) {
    (void)figures;
    solar *system = state;
    system->spin.direction = system->orbit.direction = 1;
    uint32_t orbit_line = shape_orbit_line(s);
    for (int i = 0; i < BODY_COUNT; i++) {
        add_body(s, system, i, orbit_line);
    }
    add_axis(s, system->bodies[EARTH], BODIES[EARTH].radius);
    add_rings(s, system->bodies[SATURN], BODIES[SATURN].radius);
    s->setting = (setting){.focus = {0, -0.8F, 0},
                           .radius = 9.6F,
                           .pitch = 0.48F,
                           .stars = true,
                           .sun = system->bodies[SUN],
                           .sun_radius = BODIES[SUN].radius};
}

static double dial_read(dial d, double time) {
    return d.offset + d.direction * time;
}

static void pose(scene *s, void *state, double time) {
    const solar *system = state;
    for (int i = 0; i < BODY_COUNT; i++) {
        const body *b = &BODIES[i];
        if (i != SUN) {
            float along = demo_angle(b->phase + dial_read(system->orbit, time) / b->year);
            knt_node_set_local_euler(s->tree, system->pivots[i], (knt_vec3){0, along, 0});
        }
        // In the order ZYX the spin about Y happens first, and the tilt about Z then leans it over.
        knt_vec3 angles = {0, demo_angle(dial_read(system->spin, time) / b->day), -knt_radians(b->tilt)};
        knt_node_set_local_rotation(s->tree, system->bodies[i], knt_quat_from_euler(angles, KNT_EULER_ZYX));
    }
}

static void dial_control(dial *d, char key, const demo_input *input) {
    if (input->pressed == key) {
        double reading = dial_read(*d, input->time);
        d->direction = input->shift ? -1 : 1;
        d->offset = reading - d->direction * input->time;
    }
    if (input->held[(unsigned char)key]) {
        d->offset += d->direction * HURRY * input->seconds;
    }
}

static void control(scene *s, void *state, const demo_input *input) {
    (void)s;
    solar *system = state;
    dial_control(&system->spin, 'd', input);
    dial_control(&system->orbit, 'y', input);
}

static const key_help KEYS[] = {{"D", "spin anticlockwise"},
                                {"Shift+D", "spin clockwise"},
                                {"Y", "orbit anticlockwise"},
                                {"Shift+Y", "orbit clockwise"},
                                {NULL, NULL}};

const demo demo_solar = {.name = "solar",
                         .summary = "planets and a moon, with spin independent of orbit",
                         .keys = KEYS,
                         .state_size = sizeof(solar),
                         .build = build,
                         .pose = pose,
                         .control = control};
