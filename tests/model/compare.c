// Holds what the tree says of a node against the model.
#include "session.h"

#include <stdlib.h>
#include <string.h>

static bool is_finite(knt_transform t) {
    return isfinite(length(widen(t.position)) + norm(compose_axes(t)));
}

void adopt(session *s, node *n, unsigned parts) {
    content *c = &n->content;
    knt_transform t = knt_node_local_transform(s->tree, n->handle);
    double squared = dot((vec){{t.rotation.x, t.rotation.y, t.rotation.z}},
                         (vec){{t.rotation.x, t.rotation.y, t.rotation.z}}) +
                     (double)t.rotation.w * t.rotation.w;
    EXPECT(s, is_finite(t));
    expect_close(s, fabs(squared - 1), ROUNDING, "a quaternion's length");
    if (parts & KNT_PART_POSITION) {
        c->position = from_precise(knt_node_precise_local_position(s->tree, n->handle));
        c->transform.position = narrow(c->position);
    }
    if (parts & KNT_PART_ROTATION) {
        c->transform.rotation = t.rotation;
        c->has_euler = false;
    }
    c->transform.shear = parts & KNT_PART_SHEAR ? t.shear : c->transform.shear;
    c->transform.scale = parts & KNT_PART_SCALE ? t.scale : c->transform.scale;
    model_touch(&s->model);
    compare_local(s, n);
}

static void compare_euler(session *s, const node *n) {
    const content *c = &n->content;
    knt_euler_order order = c->has_euler ? c->euler_order : (knt_euler_order)(s->outcome.steps % 6);
    knt_vec3 angles = knt_node_local_euler_ordered(s->tree, n->handle, order);
    if (c->has_euler) {
        EXPECT_SAME(s, knt_vec3, angles, c->euler);
    }
    double gap = mat_distance(euler_matrix(widen(angles), order), quat_matrix(c->transform.rotation));
    expect_close(s, gap, 2 * ROUNDING, "the orientation of the local Euler angles");
}

void compare_local(session *s, node *n) {
    const content *c = &n->content;
    EXPECT_SAME(s, knt_transform, knt_node_local_transform(s->tree, n->handle), c->transform);
    EXPECT(s, distance(from_precise(knt_node_precise_local_position(s->tree, n->handle)), c->position) == 0);
    EXPECT(s, knt_node_inheritance(s->tree, n->handle) == c->ignored);
    EXPECT(s, knt_node_user_data(s->tree, n->handle) == c->user_data);
    EXPECT(s, knt_node2d_layer(s->tree, n->handle) == c->layer);
    EXPECT(s, strcmp(knt_node_name(s->tree, n->handle), c->name) == 0);
    compare_euler(s, n);
}

void compare_links(session *s, node *n) {
    knt_node before = KNT_NO_NODE;
    knt_node child = knt_node_first_child(s->tree, n->handle);
    for (size_t i = 0; i < n->children.count; i++) {
        if (!EXPECT(s, knt_node_equal(child, n->children.at[i]->handle))) {
            return;
        }
        EXPECT(s, knt_node_equal(knt_node_parent(s->tree, child), n->handle));
        EXPECT(s, knt_node_equal(knt_node_previous_sibling(s->tree, child), before));
        before = child;
        child = knt_node_next_sibling(s->tree, child);
    }
    EXPECT(s, knt_node_is_none(child));
    EXPECT(s, knt_node_equal(knt_node_last_child(s->tree, n->handle), before));
}

void compare_matrix(session *s, knt_mat4 m, const frame *f) {
    observe(s, &m, sizeof m);
    mat axes = axes_of(m);
    for (int i = 0; i < 3; i++) {
        expect_close(s, distance(axes.column[i], f->axes.column[i]), frame_axis_error(f, i), "a world axis");
    }
    vec position = minus(f->position, s->model.origin);
    expect_close(s, distance(position_of(m), position), f->position_error + ROUNDING * length(position),
                 "the world position");
    EXPECT(s, m.m[3] == 0 && m.m[7] == 0 && m.m[11] == 0 && m.m[15] == 1);
    EXPECT(s, !f->sane || isfinite(norm(axes) + length(position_of(m))));
}

void compare_frames(session *s, const frame *a, const frame *b) {
    for (int i = 0; i < 3; i++) {
        expect_close(s, distance(a->axes.column[i], b->axes.column[i]),
                     frame_axis_error(a, i) + frame_axis_error(b, i), "an axis of the matrix to be matched");
    }
    expect_close(s, distance(a->position, b->position), a->position_error + b->position_error,
                 "the position to be matched");
}

static double scale_gap(vec actual, vec expected) {
    double gap = 0;
    for (int i = 0; i < 3; i++) {
        gap += actual.at[i] == expected.at[i] ? 0 : fabs(actual.at[i] / expected.at[i] - 1);
    }
    return gap;
}

static void compare_parts(session *s, const frame *f, knt_transform t, unsigned parts) {
    if (parts & KNT_PART_ROTATION) {
        expect_alike(s, mat_distance(quat_matrix(t.rotation), f->parts.rotation), f->parts_error,
                     "the world rotation");
    }
    if (parts & KNT_PART_SHEAR && !f->under_flat) {
        expect_alike(s, distance(widen(t.shear), f->parts.shear), f->parts_error, "the world shear");
    }
    if (parts & KNT_PART_SCALE && !f->under_flat) {
        expect_alike(s, scale_gap(widen(t.scale), f->parts.scale), f->parts_error, "the world scale");
    }
}

void compare_world_parts(session *s, node *n, knt_transform value, vec position, unsigned parts) {
    frame f = model_frame(&s->model, n);
    if (parts & KNT_PART_POSITION) {
        // A float coordinate that is set to what it reads as may keep its finer digits.
        double doubt = ROUNDING * length(widen(value.position));
        expect_close(s, distance(f.position, position), f.position_error + doubt,
                     "the position that was set");
    }
    compare_parts(s, &f, value, parts);
}

void compare_world(session *s, node *n) {
    frame f = model_frame(&s->model, n);
    knt_mat4 m = knt_node_local_to_world(s->tree, n->handle);
    compare_matrix(s, m, &f);
    vec position = from_precise(knt_node_precise_world_position(s->tree, n->handle));
    expect_close(s, distance(position, f.position), f.position_error, "the precise world position");

    knt_transform t = knt_node_world_transform(s->tree, n->handle);
    observe(s, &t, sizeof t);
    EXPECT(s, !f.sane || is_finite(t));
    EXPECT_SAME(s, knt_vec3, t.position, narrow(position_of(m)));
    compare_parts(s, &f, t, ALL_PARTS);
    if (!f.under_flat) {
        expect_alike(s, norm(f.axes) > 0 ? mat_distance(compose_axes(t), axes_of(m)) / norm(f.axes) : 0,
                     f.parts_error, "the matrix recomposed from the world parts");
    }
    if (!f.flat && f.parts_error < VAGUE) {
        EXPECT(s, knt_node_is_mirrored(s->tree, n->handle) == (determinant(f.axes) < 0));
    }
}

void compare_everything(session *s) {
    node_list all = model_subtree(&s->model.root);
    EXPECT(s, knt_tree_node_count(s->tree) == s->model.living.count);
    compare_links(s, &s->model.root);
    knt_node walker = KNT_ROOT;
    for (size_t i = 1; i < all.count && !s->outcome.failure[0]; i++) {
        walker = knt_node_next(s->tree, walker, KNT_ROOT);
        EXPECT(s, knt_node_equal(walker, all.at[i]->handle));
        compare_links(s, all.at[i]);
        compare_local(s, all.at[i]);
        compare_world(s, all.at[i]);
    }
    EXPECT(s, knt_node_is_none(knt_node_next(s->tree, walker, KNT_ROOT)));
    free(all.at);
}
