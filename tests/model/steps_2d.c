// Steps of the 2D API. Its world values are promised only for nodes that lie in the plane.
#include "session.h"

static const vec Z_AXIS = {{0, 0, 1}};

static knt_vec2 flatten(knt_vec3 v) {
    return (knt_vec2){v.x, v.y};
}

static vec lift(knt_vec2 v) {
    return (vec){{v.x, v.y, 0}};
}

/// Whether the node and its ancestors turn only about Z, shear only in X, and leave Z's scale positive.
static bool is_planar(const node *n) {
    for (; n->parent; n = n->parent) {
        const knt_transform *t = &n->content.transform;
        if (t->rotation.x != 0 || t->rotation.y != 0 || t->shear.y != 0 || t->shear.z != 0 ||
            t->scale.z <= 0) {
            return false;
        }
    }
    return true;
}

static knt_transform2d draw_transform2d(session *s) {
    knt_transform t = draw_transform(s->from);
    return (knt_transform2d){flatten(t.position), draw_angle(s->from), t.shear.x, flatten(t.scale)};
}

void step_2d_local(session *s) {
    node *n = pick(s);
    knt_transform2d value = draw_transform2d(s);
    knt_transform wanted = n->content.transform;
    wanted.position = (knt_vec3){value.position.x, value.position.y, wanted.position.z};
    wanted.shear.x = value.skew;
    wanted.scale = (knt_vec3){value.scale.x, value.scale.y, wanted.scale.z};
    unsigned part = 1U << draw_below(s->from, 4);
    knt_status status =
        part == KNT_PART_POSITION   ? knt_node2d_set_local_position(s->tree, n->handle, value.position)
        : part == KNT_PART_ROTATION ? knt_node2d_set_local_angle(s->tree, n->handle, value.angle)
        : part == KNT_PART_SHEAR    ? knt_node2d_set_local_skew(s->tree, n->handle, value.skew)
                                    : knt_node2d_set_local_scale(s->tree, n->handle, value.scale);
    expect_status(s, status, KNT_OK);
    note_local(s, n, wanted, part & ~(unsigned)KNT_PART_ROTATION);
    adopt(s, n, part & KNT_PART_ROTATION);
    if (part == KNT_PART_ROTATION) {
        EXPECT(s, knt_node2d_local_angle(s->tree, n->handle) == value.angle);
        expect_close(s, mat_distance(model_local(n).rotation, turning(Z_AXIS, value.angle)), ROUNDING,
                     "the local angle");
    }
}

/// The node's world parts in the plane must be these.
static void compare_2d(session *s, node *n, knt_transform2d t, unsigned parts) {
    frame f = model_frame(&s->model, n);
    vec position = across(minus(f.position, s->model.origin), Z_AXIS);
    if (parts & KNT_PART_POSITION) {
        expect_close(s, distance(lift(t.position), position), f.position_error + ROUNDING * length(position),
                     "the 2D position");
    }
    if (parts & KNT_PART_ROTATION) {
        expect_alike(s, mat_distance(turning(Z_AXIS, t.angle), f.parts.rotation), f.parts_error,
                     "the world angle");
    }
    knt_transform rest = {.shear.x = t.skew, .scale = {t.scale.x, t.scale.y, (float)f.parts.scale.at[2]}};
    compare_world_parts(s, n, rest, ZEROS, parts & (KNT_PART_SHEAR | KNT_PART_SCALE));
}

/// Whether the 2D call is held to anything beyond changing only `parts`.
static bool conclude_2d(session *s, node *n, knt_status status, unsigned parts, bool clear) {
    bool planar = is_planar(n);
    frame f = model_frame(&s->model, n);
    odds chance = odds_of_writing(s, n->parent, n->content.ignored, parts);
    clear = clear && planar && f.parts_error < VAGUE / 10;
    bool done = expect_odds(s, status, clear ? chance : MAY_FAIL);
    adopt(s, n, done ? parts : 0);
    EXPECT(s, !planar || is_planar(n));
    return done && planar;
}

void step_2d_world(session *s) {
    node *n = pick(s);
    knt_transform2d value = draw_transform2d(s);
    size_t choice = draw_below(s->from, 5);
    unsigned parts = choice < 4 ? 1U << choice : ALL_PARTS;
    knt_status status =
        parts == KNT_PART_POSITION   ? knt_node2d_set_world_position(s->tree, n->handle, value.position)
        : parts == KNT_PART_ROTATION ? knt_node2d_set_world_angle(s->tree, n->handle, value.angle)
        : parts == KNT_PART_SHEAR    ? knt_node2d_set_world_skew(s->tree, n->handle, value.skew)
        : parts == KNT_PART_SCALE    ? knt_node2d_set_world_scale(s->tree, n->handle, value.scale)
                                     : knt_node2d_set_world_transform(s->tree, n->handle, value);
    if (conclude_2d(s, n, status, parts, true)) {
        compare_2d(s, n, value, parts);
    }
}

void step_2d_aim(session *s) {
    node *n = pick(s);
    knt_vec2 target = flatten(draw_vector(s->from, 5));
    knt_vec2 forward = flatten(draw_direction(s->from));
    frame f = model_frame(&s->model, n);
    vec sight = across(minus(plus(s->model.origin, lift(target)), f.position), Z_AXIS);
    double blur = (f.position_error + ROUNDING * length(lift(target))) / length(sight);
    knt_status status = knt_node2d_look_at(s->tree, n->handle, target, forward);
    if (conclude_2d(s, n, status, KNT_PART_ROTATION,
                    blur < VAGUE / 10 && odds_of_inverting(&f) == CANNOT_FAIL)) {
        f = model_frame(&s->model, n);
        vec own = length(lift(forward)) > 0 ? lift(forward) : (vec){{1, 0, 0}};
        expect_alike(s, distance(unit(apply(f.axes, own)), unit(sight)), blur + f.blur * condition(f.axes),
                     "the 2D line of sight");
    }
}

void step_2d_read(session *s) {
    node *n = pick(s);
    knt_transform2d t = knt_node2d_world_transform(s->tree, n->handle);
    knt_mat3x2 m = knt_node2d_local_to_world(s->tree, n->handle);
    knt_mat4 whole = knt_node_local_to_world(s->tree, n->handle);
    observe(s, &t, sizeof t);
    EXPECT_SAME(s, knt_mat3x2, m,
                {{whole.m[0], whole.m[1], whole.m[4], whole.m[5], whole.m[12], whole.m[13]}});
    if (is_planar(n)) {
        compare_2d(s, n, t, ALL_PARTS);
    }
}
