// Steps that set local values, and input that must be refused.
#include "session.h"

#include <stdio.h>

void note_local(session *s, node *n, knt_transform value, unsigned parts) {
    content *c = &n->content;
    for (int i = 0; i < 3 && parts & KNT_PART_POSITION; i++) {
        // In a large world, a coordinate that is set to what it reads as keeps its finer digits.
        double wanted = widen(value.position).at[i];
        c->position.at[i] = (float)c->position.at[i] == wanted ? c->position.at[i] : wanted;
    }
    c->transform.position = parts & KNT_PART_POSITION ? value.position : c->transform.position;
    c->transform.shear = parts & KNT_PART_SHEAR ? value.shear : c->transform.shear;
    c->transform.scale = parts & KNT_PART_SCALE ? value.scale : c->transform.scale;
    if (parts & KNT_PART_ROTATION) {
        c->transform.rotation = knt_node_local_rotation(s->tree, n->handle);
        c->has_euler = false;
        expect_close(s, mat_distance(quat_matrix(c->transform.rotation), quat_matrix(value.rotation)),
                     ROUNDING, "the local rotation");
    }
    model_touch(&s->model);
}

void write_local(session *s, node *n, knt_transform value, unsigned parts) {
    knt_tree *tree = s->tree;
    knt_node h = n->handle;
    if (parts == ALL_PARTS) {
        expect_status(s, knt_node_set_local_transform(tree, h, value), KNT_OK);
    } else {
        EXPECT(s, !(parts & KNT_PART_POSITION) ||
                      knt_node_set_local_position(tree, h, value.position) == KNT_OK);
        EXPECT(s, !(parts & KNT_PART_ROTATION) ||
                      knt_node_set_local_rotation(tree, h, value.rotation) == KNT_OK);
        EXPECT(s, !(parts & KNT_PART_SHEAR) || knt_node_set_local_shear(tree, h, value.shear) == KNT_OK);
        EXPECT(s, !(parts & KNT_PART_SCALE) || knt_node_set_local_scale(tree, h, value.scale) == KNT_OK);
    }
    note_local(s, n, value, parts);
}

void step_local_part(session *s) {
    node *n = pick(s);
    size_t choice = draw_below(s->from, 6);
    if (choice < 5) {
        write_local(s, n, draw_transform(s->from), choice < 4 ? 1U << choice : ALL_PARTS);
    } else {
        vec site = draw_site(s);
        site = n->parent->parent ? minus(site, s->model.origin) : site;
        expect_status(s, knt_node_set_precise_local_position(s->tree, n->handle, to_precise(site)), KNT_OK);
        n->content.position = s->kind & SCRIPT_LARGE_WORLD ? site : widen(narrow(site));
        n->content.transform.position = narrow(site);
    }
    adopt(s, n, 0);
}

void step_local_euler(session *s) {
    node *n = pick(s);
    knt_vec3 angles = draw_angles(s->from);
    knt_euler_order order = (knt_euler_order)draw_below(s->from, 6);
    knt_status status = order == KNT_EULER_YXZ
                            ? knt_node_set_local_euler(s->tree, n->handle, angles)
                            : knt_node_set_local_euler_ordered(s->tree, n->handle, angles, order);
    expect_status(s, status, KNT_OK);
    adopt(s, n, KNT_PART_ROTATION);
    n->content.has_euler = true;
    n->content.euler = angles;
    n->content.euler_order = order;
    compare_local(s, n);
}

void step_local_matrix(session *s) {
    node *n = pick(s);
    knt_transform value = draw_transform(s->from);
    mat wanted = compose_axes(value);
    vec signs = signs_of(widen(n->content.transform.scale));
    knt_mat4 m = to_mat4(wanted, widen(value.position));
    expect_status(s, knt_node_set_local_matrix(s->tree, n->handle, m), KNT_OK);
    note_local(s, n, value, KNT_PART_POSITION);
    adopt(s, n, ALL_PARTS & ~(unsigned)KNT_PART_POSITION);
    double error = 4 * ROUNDING * norm(wanted);
    expect_close(s, mat_distance(compose_axes(n->content.transform), wanted), error,
                 "the matrix that was set");
    m = knt_node_local_matrix(s->tree, n->handle);
    expect_close(s, mat_distance(axes_of(m), wanted), error, "the local matrix");
    if (determinant(wanted) * determinant(diagonal(signs)) > 0) {
        EXPECT(s, distance(signs, signs_of(widen(n->content.transform.scale))) == 0);
    }
}

/// Setting what was just read changes no bit.
void step_rewrite(session *s) {
    node *n = pick(s);
    content before = n->content;
    write_local(s, n, knt_node_local_transform(s->tree, n->handle),
                1 + (unsigned)draw_below(s->from, ALL_PARTS));
    EXPECT_SAME(s, knt_transform, n->content.transform, before.transform);
    compare_local(s, n);
}

void step_label(session *s) {
    node *n = pick(s);
    content *c = &n->content;
    int byte = draw_byte(s->from);
    if (byte % 3 == 0) {
        c->user_data = (uint64_t)byte << 40;
        expect_status(s, knt_node_set_user_data(s->tree, n->handle, c->user_data), KNT_OK);
    } else if (byte % 3 == 1) {
        c->layer = byte - 127;
        expect_status(s, knt_node2d_set_layer(s->tree, n->handle, c->layer), KNT_OK);
    } else {
        snprintf(c->name, sizeof c->name, "%.*s", byte % NAME_SIZE, "a/b #c.");
        expect_status(s, knt_node_set_name(s->tree, n->handle, c->name), KNT_OK);
        char path[256];
        if (knt_node_path(s->tree, n->handle, KNT_ROOT, path, sizeof path) < sizeof path) {
            EXPECT(s, knt_node_equal(knt_node_find_path(s->tree, KNT_ROOT, path), n->handle));
        }
    }
}

static void use_dead_handle(session *s, knt_node living, knt_node dead) {
    knt_tree *tree = s->tree;
    knt_status statuses[] = {
        knt_node_destroy(tree, dead),
        knt_node_dissolve(tree, dead, KNT_KEEP_WORLD),
        knt_node_set_parent(tree, dead, living, KNT_KEEP_LOCAL),
        knt_node_set_parent(tree, living, dead, KNT_KEEP_WORLD),
        knt_node_clone(tree, living, dead, KNT_KEEP_LOCAL, NULL, NULL),
        knt_node_set_local_position(tree, dead, (knt_vec3){1, 2, 3}),
        knt_node_set_world_scale(tree, dead, (knt_vec3){1, 2, 3}),
        knt_node_look_at(tree, dead, (knt_vec3){1, 2, 3}, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        expect_status(s, statuses[i], KNT_INVALID_NODE);
    }
    EXPECT(s, !knt_node_is_valid(tree, dead) && knt_node_is_none(knt_node_create(tree, dead)));
    EXPECT_SAME(s, knt_mat4, knt_node_local_to_world(tree, dead), to_mat4(diagonal(ONES), ZEROS));
}

static void use_bad_number(session *s, knt_node h, float bad) {
    knt_tree *tree = s->tree;
    knt_vec3 v = {1, bad, 1};
    knt_transform t = {{1, 2, 3}, {1, 0, 0, 0}, {0, 0, 0}, v};
    knt_status statuses[] = {
        knt_node_set_local_position(tree, h, v),
        knt_node_set_local_rotation(tree, h, (knt_quat){0, 0, 0, 0}),
        knt_node_set_local_euler(tree, h, v),
        knt_node_set_local_transform(tree, h, t),
        knt_node_set_world_position(tree, h, v),
        knt_node_set_world_rotation(tree, h, (knt_quat){bad, 0, 0, 1}),
        knt_node_set_world_transform(tree, h, t),
        knt_node_set_world_matrix(tree, h, to_mat4(diagonal(ONES), widen(v))),
        knt_node_look_at(tree, h, v, NULL),
        knt_tree_set_local_scales(tree, &h, &v, 1),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        expect_status(s, statuses[i], KNT_INVALID_ARGUMENT);
    }
}

void step_bad_input(session *s) {
    node *n = pick(s);
    use_dead_handle(s, n->handle, s->dead[draw_below(s->from, REMEMBERED_DEAD)]);
    use_bad_number(s, n->handle, draw_one_in(s->from, 2) ? NAN : -INFINITY);
    compare_local(s, n);
    compare_links(s, n->parent);
}
