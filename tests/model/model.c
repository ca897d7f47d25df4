#include "model.h"

#include <stdlib.h>
#include <string.h>

void *model_allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        abort();
    }
    return block;
}

void list_insert(node_list *list, size_t index, node *n) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->count + 2;
        node **larger = model_allocate(list->capacity, sizeof(node *));
        for (size_t i = 0; i < list->count; i++) {
            larger[i] = list->at[i];
        }
        free(list->at);
        list->at = larger;
    }
    memmove(list->at + index + 1, list->at + index, (list->count++ - index) * sizeof(node *));
    list->at[index] = n;
}

void list_append(node_list *list, node *n) {
    list_insert(list, list->count, n);
}

size_t list_find(const node_list *list, const node *n) {
    size_t index = 0;
    while (index < list->count && list->at[index] != n) {
        index++;
    }
    return index;
}

static void unlink_node(node *n) {
    node_list *siblings = &n->parent->children;
    size_t index = list_find(siblings, n);
    memmove(siblings->at + index, siblings->at + index + 1, (--siblings->count - index) * sizeof(node *));
}

static void free_node(node *n) {
    free(n->children.at);
    free(n);
}

void model_open(model *m, bool large_world) {
    *m = (model){.root = {.handle = KNT_ROOT, .frame = frame_of_root(large_world)}, .version = 1};
}

void model_close(model *m) {
    for (size_t i = 0; i < m->living.count; i++) {
        free_node(m->living.at[i]);
    }
    free(m->root.children.at);
    free(m->living.at);
    free(m->path.at);
}

node *model_create(model *m, node *parent, knt_node handle) {
    node *n = model_allocate(0, sizeof *n);
    n->handle = handle;
    n->parent = parent;
    n->place = m->living.count;
    n->content.transform = (knt_transform){.rotation.w = 1, .scale = {1, 1, 1}};
    list_append(&m->living, n);
    list_append(&parent->children, n);
    return n;
}

void model_move(model *m, node *n, node *parent, size_t index) {
    unlink_node(n);
    n->parent = parent;
    list_insert(&parent->children, index < parent->children.count ? index : parent->children.count, n);
    model_touch(m);
}

void model_destroy(model *m, node *n) {
    unlink_node(n);
    node_list doomed = model_subtree(n);
    for (size_t i = 0; i < doomed.count; i++) {
        node *last = m->living.at[--m->living.count];
        last->place = doomed.at[i]->place;
        m->living.at[last->place] = last;
        free_node(doomed.at[i]);
    }
    free(doomed.at);
}

node_list model_subtree(node *top) {
    node_list order = {0};
    node_list stack = {0};
    list_append(&stack, top);
    while (stack.count > 0) {
        node *n = stack.at[--stack.count];
        list_append(&order, n);
        for (size_t i = n->children.count; i-- > 0;) {
            list_append(&stack, n->children.at[i]);
        }
    }
    free(stack.at);
    return order;
}

bool model_is_within(const node *n, const node *top) {
    while (n && n != top) {
        n = n->parent;
    }
    return n != NULL;
}

local model_local(const node *n) {
    const content *c = &n->content;
    return (local){.position = c->position,
                   .rotation = quat_matrix(c->transform.rotation),
                   .shear = widen(c->transform.shear),
                   .scale = widen(c->transform.scale),
                   .ignored = c->ignored};
}

/// Any edit at all outdates every frame.
frame model_frame(model *m, node *n) {
    for (node *above = n; above->parent && above->frame_version != m->version; above = above->parent) {
        list_append(&m->path, above);
    }
    while (m->path.count > 0) {
        node *next = m->path.at[--m->path.count];
        local l = model_local(next);
        next->frame = frame_of_child(&next->parent->frame, &l);
        next->frame_version = m->version;
    }
    return n->frame;
}

frame model_frame_between(model *m, node *n, double fraction) {
    for (node *above = n; above->parent; above = above->parent) {
        list_append(&m->path, above);
    }
    frame f = m->root.frame;
    while (m->path.count > 0) {
        node *next = m->path.at[--m->path.count];
        local l = model_local(next);
        if (next->motion == MOTION_BLENDED) {
            l = local_blend(&next->start, &l, fraction);
        }
        f.sane = f.sane && next->motion != MOTION_CARRIED && l.axes_error < VAGUE;
        f = frame_of_child(&f, &l);
    }
    return f;
}
