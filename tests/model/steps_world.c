// Steps that set world values, move, turn and aim.
#include "session.h"

static odds odds_for(session *s, node *n, unsigned parts) {
    return odds_of_writing(s, n->parent, n->content.ignored, parts);
}

/// Adopts `parts` if the call succeeded, which it returns, and otherwise checks that nothing changed.
static bool conclude(session *s, node *n, knt_status status, odds chance, unsigned parts) {
    bool done = expect_odds(s, status, chance);
    adopt(s, n, done ? parts : 0);
    return done;
}

void step_world_part(session *s) {
    node *n = pick(s);
    knt_transform value = draw_transform(s->from);
    vec position = absolute(s, value.position);
    size_t choice = draw_below(s->from, 5);
    unsigned part = 1U << choice % 4;
    odds chance = odds_for(s, n, part);
    knt_status status;
    if (choice == 4) {
        position = draw_site(s);
        status = knt_node_set_precise_world_position(s->tree, n->handle, to_precise(position));
    } else if (part == KNT_PART_POSITION) {
        status = knt_node_set_world_position(s->tree, n->handle, value.position);
    } else if (part == KNT_PART_ROTATION) {
        status = knt_node_set_world_rotation(s->tree, n->handle, value.rotation);
    } else {
        // These two go through the node's present rotation and shear.
        frame before = model_frame(&s->model, n);
        chance = worse(chance, before.parts_error < VAGUE / 10 ? CANNOT_FAIL : MAY_FAIL);
        status = part == KNT_PART_SHEAR ? knt_node_set_world_shear(s->tree, n->handle, value.shear)
                                        : knt_node_set_world_scale(s->tree, n->handle, value.scale);
    }
    if (conclude(s, n, status, chance, part)) {
        compare_world_parts(s, n, value, position, part);
    }
}

void step_world_whole(session *s) {
    node *n = pick(s);
    knt_transform value = draw_transform(s->from);
    local l = {.position = absolute(s, value.position),
               .rotation = quat_matrix(value.rotation),
               .shear = widen(value.shear),
               .scale = widen(value.scale)};
    frame wanted = frame_of_child(&s->model.root.frame, &l);
    frame before = model_frame(&s->model, n);
    bool by_parts = draw_one_in(s->from, 2);
    knt_status status =
        by_parts ? knt_node_set_world_transform(s->tree, n->handle, value)
                 : knt_node_set_world_matrix(s->tree, n->handle, to_mat4(wanted.axes, widen(value.position)));
    if (conclude(s, n, status, odds_of_matching(s, n->parent, n->content.ignored, &wanted), ALL_PARTS)) {
        frame after = model_frame(&s->model, n);
        compare_frames(s, &wanted, &after);
        if (by_parts) {
            compare_world_parts(s, n, value, l.position, ALL_PARTS);
        } else if (determinant(wanted.axes) * determinant(diagonal(before.signs)) > 0 && after.blur < VAGUE) {
            EXPECT(s, distance(before.signs, after.signs) == 0);
        }
    }
}

void step_translate(session *s) {
    node *n = pick(s);
    knt_vec3 offset = draw_direction(s->from);
    knt_space space = (knt_space)draw_below(s->from, 3);
    frame before = model_frame(&s->model, n);
    vec old = n->content.position;
    odds chance = space == KNT_SPACE_PARENT ? CANNOT_FAIL : odds_for(s, n, KNT_PART_POSITION);
    chance = before.sane ? chance : MAY_FAIL;
    if (!conclude(s, n, knt_node_translate(s->tree, n->handle, offset, space), chance, KNT_PART_POSITION)) {
        return;
    }
    vec shift = widen(offset);
    if (space == KNT_SPACE_PARENT) {
        double rounding = s->kind & SCRIPT_LARGE_WORLD ? DBL_EPSILON : ROUNDING;
        expect_close(s, distance(n->content.position, plus(old, shift)),
                     rounding * (length(old) + length(shift)), "the moved local position");
        return;
    }
    frame above = model_frame(&s->model, n->parent);
    double error = n->content.ignored & KNT_IGNORE_POSITION ? ROUNDING : above.blur * condition(above.axes);
    if (space == KNT_SPACE_SELF) {
        shift = times(unit(apply(before.axes, shift)), length(shift));
        error += before.blur * condition(before.axes);
    }
    frame after = model_frame(&s->model, n);
    error = error < VAGUE ? (error + ROUNDING) * length(shift) : INFINITY;
    expect_close(s, distance(after.position, plus(before.position, shift)),
                 error + before.position_error + after.position_error, "the moved position");
}

static void compare_turn(session *s, node *n, const frame *before, mat turn) {
    frame after = model_frame(&s->model, n);
    expect_alike(s, mat_distance(after.parts.rotation, multiply(turn, before->parts.rotation)),
                 before->parts_error + after.parts_error, "the turned world rotation");
}

static void rotate_towards(session *s, node *n, knt_quat goal) {
    float limit = fabsf(draw_number(s->from, 2));
    frame before = model_frame(&s->model, n);
    vec axis;
    double angle = turn_of(multiply(quat_matrix(goal), transpose(before.parts.rotation)), &axis);
    knt_status status = knt_node_rotate_towards(s->tree, n->handle, goal, limit);
    odds chance = worse(odds_for(s, n, KNT_PART_ROTATION), before.sane ? CANNOT_FAIL : MAY_FAIL);
    // Near half a turn, the short way is a matter of rounding.
    if (conclude(s, n, status, chance, KNT_PART_ROTATION) && angle < 2.8) {
        compare_turn(s, n, &before, turning(axis, fmin(angle, limit)));
    }
}

void step_rotate(session *s) {
    node *n = pick(s);
    knt_quat turn = draw_rotation(s->from);
    size_t choice = draw_below(s->from, 4);
    if (choice == 3) {
        rotate_towards(s, n, turn);
        return;
    }
    knt_space space = (knt_space)choice;
    frame before = model_frame(&s->model, n);
    mat old = model_local(n).rotation;
    odds chance = space == KNT_SPACE_WORLD ? odds_for(s, n, KNT_PART_ROTATION) : CANNOT_FAIL;
    knt_status status = knt_node_rotate(s->tree, n->handle, turn, space);
    if (!conclude(s, n, status, before.sane ? chance : MAY_FAIL, KNT_PART_ROTATION)) {
        return;
    }
    if (space == KNT_SPACE_WORLD) {
        compare_turn(s, n, &before, quat_matrix(turn));
    } else {
        mat wanted =
            space == KNT_SPACE_SELF ? multiply(old, quat_matrix(turn)) : multiply(quat_matrix(turn), old);
        expect_close(s, mat_distance(model_local(n).rotation, wanted), ROUNDING, "the turned local rotation");
    }
}

void step_orbit(session *s) {
    node *n = pick(s);
    knt_vec3 point = draw_vector(s->from, 5);
    knt_vec3 axis = s->from->planar ? (knt_vec3){0, 0, 1} : draw_direction(s->from);
    float angle = draw_angle(s->from);
    frame before = model_frame(&s->model, n);
    unsigned parts = KNT_PART_POSITION | KNT_PART_ROTATION;
    knt_status status = knt_node_rotate_around(s->tree, n->handle, point, axis, angle);
    if (conclude(s, n, status, before.sane ? odds_for(s, n, parts) : MAY_FAIL, parts)) {
        mat turn = turning(unit(widen(axis)), angle);
        vec arm = minus(before.position, absolute(s, point));
        frame after = model_frame(&s->model, n);
        compare_turn(s, n, &before, turn);
        expect_close(s, distance(after.position, plus(absolute(s, point), apply(turn, arm))),
                     before.position_error + after.position_error + ROUNDING * length(arm), "the orbit");
    }
}

/// `blur` is the doubt in the line of sight's direction.
static void compare_aim(session *s, node *n, vec sight, double blur, const knt_look_desc *desc) {
    frame f = model_frame(&s->model, n);
    vec up = unit(widen(desc->up));
    vec forward = unit(apply(f.axes, widen(desc->forward)));
    vec top = unit(apply(f.axes, widen(desc->model_up)));
    double strain = condition(f.axes) * condition(compose_axes(n->content.transform));
    double error = blur + f.blur * strain;
    double spread = length(across(sight, up)) * length(across(forward, top));
    if (desc->yaw_only) {
        expect_alike(s, distance(top, up), f.blur * strain, "the top of an upright node");
        expect_alike(s, distance(unit(across(forward, up)), unit(across(sight, up))), error / spread,
                     "the heading");
    } else {
        expect_alike(s, distance(forward, sight), error, "the line of sight");
        expect_alike(s, distance(unit(across(top, sight)), unit(across(up, sight))), error / spread,
                     "the roll");
    }
}

void step_aim(session *s) {
    if (s->from->planar) {
        step_2d_aim(s);
        return;
    }
    node *n = pick(s);
    knt_look_desc desc = {.forward = {0, 0, 1}, .model_up = {0, 1, 0}, .up = {0, 1, 0}};
    bool defaults = !draw_one_in(s->from, 2);
    if (!defaults) {
        desc.forward = draw_direction(s->from);
        desc.model_up = draw_direction(s->from);
        desc.up = draw_direction(s->from);
        desc.yaw_only = draw_one_in(s->from, 2);
    }
    frame f = model_frame(&s->model, n);
    vec target = draw_one_in(s->from, 4) ? plus(f.position, widen(draw_direction(s->from))) : draw_site(s);
    bool precise = draw_one_in(s->from, 2);
    knt_vec3 near = narrow(minus(target, s->model.origin));
    target = precise ? target : absolute(s, near);
    knt_status status =
        precise ? knt_node_precise_look_at(s->tree, n->handle, to_precise(target), defaults ? NULL : &desc)
                : knt_node_look_at(s->tree, n->handle, near, defaults ? NULL : &desc);

    vec sight = unit(minus(target, f.position));
    double doubt = f.position_error + (precise ? 0 : ROUNDING * length(widen(near)));
    double blur = ROUNDING + doubt / distance(target, f.position);
    double steepness = desc.yaw_only ? length(across(sight, unit(widen(desc.up)))) : 1;
    double opening = length(cross(unit(widen(desc.forward)), unit(widen(desc.model_up))));
    bool clear = (blur + f.parts_error) / steepness < VAGUE / 10 && opening > 0.1 &&
                 odds_of_inverting(&f) == CANNOT_FAIL;
    odds chance = clear ? odds_for(s, n, KNT_PART_ROTATION) : MAY_FAIL;
    if (conclude(s, n, status, chance, KNT_PART_ROTATION)) {
        compare_aim(s, n, sight, blur, &desc);
    }
}
