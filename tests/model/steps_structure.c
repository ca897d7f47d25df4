// Steps that create, destroy, move and copy nodes.
#include "session.h"

#include <stdlib.h>

/// A node's frame before an edit that is to keep it: now, and where its interpolation starts.
typedef struct pose {
    frame now, start;
    bool flipped; ///< In this step, so that its axes have no path to keep.
} pose;

/// A scale that was zero at the tick may have become negative, which changes a sign without a flip.
static bool signs_change(session *s, node *n) {
    return distance(model_frame_between(&s->model, n, 0).signs, model_frame(&s->model, n).signs) != 0;
}

static pose pose_of(session *s, node *n) {
    pose p = {.now = model_frame(&s->model, n)};
    if (s->kind & SCRIPT_INTERPOLATION) {
        p.start = model_frame_between(&s->model, n, 0);
        local now = model_local(n);
        p.flipped = local_flips(&n->start, &now) || signs_change(s, n->parent);
    }
    return p;
}

static knt_keep draw_keep(session *s) {
    return draw_one_in(s->from, 3) ? KNT_KEEP_LOCAL : KNT_KEEP_WORLD;
}

/// Under a flattened parent that is just like the old one, the world can be kept with no inverse.
static odds odds_of_keeping(session *s, knt_keep keep, node *parent, unsigned ignored, const pose *before) {
    bool certain =
        keep == KNT_KEEP_LOCAL || odds_of_matching(s, parent, ignored, &before->now) == CANNOT_FAIL;
    return certain ? CANNOT_FAIL : MAY_FAIL;
}

static void compare_kept_world(session *s, node *n, const frame *before) {
    adopt(s, n, ALL_PARTS);
    frame after = model_frame(&s->model, n);
    compare_frames(s, before, &after);
    if (!before->flat && before->parts_error + after.parts_error < VAGUE) {
        EXPECT(s, distance(before->signs, after.signs) == 0);
    }
}

/// A node that keeps its world matrix also starts the step where it did.
static void compare_kept_path(session *s, node *n, frame before) {
    frame above = model_frame_between(&s->model, n->parent, 0);
    frame inherited = frame_inherited(&above, n->content.ignored);
    odds chance = worse(odds_of_inverting(&above), odds_of_inverting(&inherited));
    if (worse(chance, odds_of_inverting(&before)) == CANNOT_FAIL) {
        double strain = condition(above.axes) * condition(inherited.axes);
        double blur = (inherited.parts_error + above.blur) * strain * condition(before.axes);
        before.blur += blur;
        before.axes_error = INFINITY;
        before.position_error += above.position_error + blur * distance(above.position, before.position);
        compare_matrix(s, knt_node_interpolated_matrix(s->tree, n->handle, 0), &before);
    }
}

/// Follows an edit of what lies above `n`, which the model has made too.
static void settle(session *s, node *n, knt_keep keep, const pose *before) {
    model_touch(&s->model);
    if (keep == KNT_KEEP_LOCAL) {
        n->motion = MOTION_SNAPPED;
        return;
    }
    compare_kept_world(s, n, &before->now);
    if (n->motion == MOTION_BLENDED) {
        if (!before->flipped && !signs_change(s, n->parent)) {
            compare_kept_path(s, n, before->start);
        }
        n->motion = MOTION_CARRIED;
    }
}

node *create(session *s, node *parent) {
    knt_node handle = knt_node_create(s->tree, parent->handle);
    EXPECT(s, knt_node_is_valid(s->tree, handle) && knt_node_index(handle) < knt_tree_index_limit(s->tree));
    return model_create(&s->model, parent, handle);
}

size_t room(const session *s) {
    return s->settings.most_nodes - s->model.living.count;
}

void step_create(session *s) {
    if (room(s) > 0) {
        node *n = create(s, pick_parent(s));
        if (!draw_one_in(s->from, 4)) {
            write_local(s, n, draw_transform(s->from), ALL_PARTS);
        }
        s->last_pick = n->place;
    }
}

void destroy(session *s, node *n) {
    size_t total = s->destroyed + s->model.living.count;
    expect_status(s, knt_node_destroy(s->tree, n->handle), KNT_OK);
    model_destroy(&s->model, n);
    EXPECT(s, s->destroyed + s->model.living.count == total);
}

void step_destroy(session *s) {
    destroy(s, pick(s));
}

void step_dissolve(session *s) {
    node *n = pick(s);
    knt_keep keep = draw_keep(s);
    size_t count = n->children.count;
    pose *before = model_allocate(count, sizeof *before);
    odds chance = CANNOT_FAIL;
    for (size_t i = 0; i < count; i++) {
        before[i] = pose_of(s, n->children.at[i]);
        chance = worse(chance,
                       odds_of_keeping(s, keep, n->parent, n->children.at[i]->content.ignored, &before[i]));
    }
    if (expect_odds(s, knt_node_dissolve(s->tree, n->handle, keep), chance)) {
        node *parent = n->parent;
        for (size_t i = 0; i < count; i++) {
            node *child = n->children.at[0];
            model_move(&s->model, child, parent, list_find(&parent->children, n));
            settle(s, child, keep, &before[i]);
        }
        model_destroy(&s->model, n);
        compare_links(s, parent);
    }
    free(before);
}

void reparent(session *s, node *n, node *parent, size_t index, knt_keep keep) {
    knt_status status = index == SIZE_MAX
                            ? knt_node_set_parent(s->tree, n->handle, parent->handle, keep)
                            : knt_node_insert(s->tree, n->handle, parent->handle, (uint32_t)index, keep);
    if (model_is_within(parent, n)) {
        expect_status(s, status, KNT_CYCLE);
    } else if (parent == n->parent) {
        expect_status(s, status, KNT_OK);
        model_move(&s->model, n, parent, index == SIZE_MAX ? list_find(&parent->children, n) : index);
    } else {
        pose before = keep == KNT_KEEP_WORLD ? pose_of(s, n) : (pose){0};
        if (expect_odds(s, status, odds_of_keeping(s, keep, parent, n->content.ignored, &before))) {
            model_move(&s->model, n, parent, index);
            settle(s, n, keep, &before);
        }
    }
}

void step_reparent(session *s) {
    node *parent = pick_parent(s);
    node *n = pick(s);
    size_t index = draw_one_in(s->from, 3) ? draw_below(s->from, 6) : SIZE_MAX;
    reparent(s, n, parent, index, draw_keep(s));
    compare_links(s, parent);
    compare_local(s, n);
}

void step_reorder(session *s) {
    node *n = pick(s);
    node_list *siblings = &n->parent->children;
    uint32_t index = (uint32_t)draw_below(s->from, 8);
    expect_status(s, knt_node_set_sibling_index(s->tree, n->handle, index), KNT_OK);
    model_move(&s->model, n, n->parent, index);
    index = knt_node_sibling_index(s->tree, n->handle);
    EXPECT(s, index == list_find(siblings, n));
    EXPECT(s, knt_node_equal(knt_node_child(s->tree, n->parent->handle, index), n->handle));
    EXPECT(s, knt_node_child_count(s->tree, n->parent->handle) == siblings->count);
}

void step_inheritance(session *s) {
    node *n = pick(s);
    unsigned ignored = draw_one_in(s->from, 4) ? 0 : (unsigned)draw_below(s->from, 16);
    knt_keep keep = draw_keep(s);
    pose before = pose_of(s, n);
    knt_status status = knt_node_set_inheritance(s->tree, n->handle, ignored, keep);
    if (ignored == n->content.ignored) {
        expect_status(s, status, KNT_OK);
    } else if (expect_odds(s, status, odds_of_keeping(s, keep, n->parent, ignored, &before))) {
        n->content.ignored = ignored;
        settle(s, n, keep, &before);
    }
    compare_local(s, n);
}

/// Copies `originals`, which are in depth-first order, in the model. Returns the top copy.
static node *copy_subtree(session *s, const node_list *originals, node *parent, const knt_node_pair *map) {
    node *top = model_create(&s->model, parent, map[0].copy);
    node *copy = top;
    top->content = originals->at[0]->content;
    for (size_t i = 1; i < originals->count; i++) {
        for (const node *above = originals->at[i - 1]; above != originals->at[i]->parent;
             above = above->parent) {
            copy = copy->parent;
        }
        copy = model_create(&s->model, copy, map[i].copy);
        copy->content = originals->at[i]->content;
    }
    return top;
}

static knt_status clone(session *s, knt_tree *from, knt_node top, knt_node parent, knt_keep keep,
                        const knt_clone_desc *desc) {
    knt_node copy = KNT_NO_NODE;
    knt_status status = knt_node_clone(from, top, parent, keep, desc, &copy);
    EXPECT(s, status != KNT_OK ||
                  (knt_node_equal(copy, desc->map->copy) && knt_node_equal(top, desc->map->original)));
    return status;
}

/// With `abroad`, the copy goes to that tree and is copied back from there.
static void clone_subtree(session *s, knt_keep keep, knt_tree *abroad) {
    node *n = pick(s);
    node *parent = pick_parent(s);
    node_list originals = model_subtree(n);
    knt_node_pair *map = model_allocate(originals.count, sizeof *map);
    knt_clone_desc desc = {.target = abroad, .map = map, .map_capacity = originals.count};
    pose before = pose_of(s, n);
    EXPECT(s, knt_node_descendant_count(s->tree, n->handle) + 1 == originals.count);
    if (originals.count <= room(s)) {
        knt_status status = clone(s, s->tree, n->handle, abroad ? KNT_ROOT : parent->handle, keep, &desc);
        for (size_t i = 0; status == KNT_OK && i < originals.count; i++) {
            EXPECT(s, knt_node_equal(map[i].original, originals.at[i]->handle));
        }
        if (abroad) {
            EXPECT(s, !knt_node_is_valid(s->tree, map[0].copy));
            desc.target = s->tree;
            status = clone(s, abroad, map[0].copy, parent->handle, keep, &desc);
        }
        odds chance = odds_of_keeping(s, keep, parent, n->content.ignored, &before);
        if (expect_odds(s, status, chance)) {
            node *copy = copy_subtree(s, &originals, parent, map);
            if (keep == KNT_KEEP_WORLD) {
                compare_kept_world(s, copy, &before.now);
            }
        }
    }
    free(map);
    free(originals.at);
}

void step_clone(session *s) {
    clone_subtree(s, draw_keep(s), NULL);
}

void step_clone_abroad(session *s) {
    knt_tree *abroad =
        knt_tree_create(&(knt_tree_desc){.tag = 1, .large_world = s->kind & SCRIPT_LARGE_WORLD});
    clone_subtree(s, KNT_KEEP_LOCAL, abroad);
    knt_tree_destroy(abroad);
}
