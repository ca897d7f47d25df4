// Steps about change over time: watchers, interpolation and a moving origin.
#include "session.h"

#include <stdlib.h>
#include <string.h>

/// Makes the node's present matrix the one that the watcher knows of.
static void catch_up(session *s, node *n, watch *w) {
    *w = (watch){.on = true,
                 .reported = knt_node_local_to_world(s->tree, n->handle),
                 .reported_position = knt_node_precise_world_position(s->tree, n->handle)};
}

/// Whether a watcher must not report a node, may, or must.
typedef enum news {
    NO_NEWS,
    SLIGHT_NEWS, ///< The sign of a zero, or digits that the float matrix lacks.
    NEWS
} news;

static news news_of(session *s, node *n, const watch *w) {
    watch now;
    catch_up(s, n, &now);
    bool finite = isfinite(norm(axes_of(now.reported)) + length(position_of(now.reported)));
    for (int i = 0; finite && i < 16; i++) {
        if (now.reported.m[i] != w->reported.m[i]) {
            return w->excused ? SLIGHT_NEWS : NEWS;
        }
    }
    bool same = memcmp(&now.reported, &w->reported, sizeof now.reported) == 0 &&
                distance(from_precise(now.reported_position), from_precise(w->reported_position)) == 0;
    return same && !w->excused ? NO_NEWS : SLIGHT_NEWS;
}

static size_t pick_watcher(session *s) {
    size_t index = draw_below(s->from, WATCHERS);
    if (!s->watchers[index]) {
        s->watchers[index] = knt_watcher_create(s->tree);
    }
    return index;
}

static void start_watching(session *s, size_t index, node *n) {
    expect_status(s, knt_watcher_add(s->watchers[index], n->handle), KNT_OK);
    if (!n->watches[index].on) {
        catch_up(s, n, &n->watches[index]);
    }
}

void step_watch(session *s) {
    size_t index = pick_watcher(s);
    node *n = pick(s);
    size_t choice = draw_below(s->from, 32);
    EXPECT(s, knt_watcher_has(s->watchers[index], n->handle) == n->watches[index].on);
    if (choice < 22) {
        start_watching(s, index, n);
    } else if (choice < 28) {
        expect_status(s, knt_watcher_remove(s->watchers[index], n->handle), KNT_OK);
        n->watches[index].on = false;
    } else if (choice < 31) {
        for (size_t i = 0; i < s->model.living.count; i += choice - 27) {
            start_watching(s, index, s->model.living.at[i]);
        }
    } else {
        knt_watcher_destroy(s->watchers[index]);
        s->watchers[index] = NULL;
        for (size_t i = 0; i < s->model.living.count; i++) {
            s->model.living.at[i]->watches[index].on = false;
        }
    }
}

static int compare_handles(const void *a, const void *b) {
    uint64_t x = ((const knt_node *)a)->bits;
    uint64_t y = ((const knt_node *)b)->bits;
    return (x > y) - (x < y);
}

/// Drains in pieces until nothing is left, since the order of the nodes is not promised.
void step_drain(session *s) {
    size_t index = pick_watcher(s);
    size_t piece = 1 + draw_below(s->from, 50);
    const node_list *living = &s->model.living;
    knt_node *heard = model_allocate(living->count + piece, sizeof *heard);
    size_t count = 0;
    for (size_t more = 1; more > 0 && count <= living->count; count += more) {
        more = knt_watcher_drain(s->watchers[index], heard + count, piece);
    }
    qsort(heard, count, sizeof *heard, compare_handles);
    size_t accounted = 0;
    for (size_t i = 0; i < living->count; i++) {
        node *n = living->at[i];
        watch *w = &n->watches[index];
        if (w->on) {
            bool reported = bsearch(&n->handle, heard, count, sizeof *heard, compare_handles) != NULL;
            news due = news_of(s, n, w);
            EXPECT(s, reported || due != NEWS);
            EXPECT(s, !reported || due != NO_NEWS);
            accounted += reported;
            if (reported || w->excused) {
                catch_up(s, n, w);
            }
        }
    }
    EXPECT(s, accounted == count);
    free(heard);
}

void step_own_writes(session *s) {
    size_t index = pick_watcher(s);
    node *written[2];
    news before[2];
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        written[i] = pick(s);
        start_watching(s, index, written[i]);
        before[i] = news_of(s, written[i], &written[i]->watches[index]);
    }
    expect_status(s, knt_watcher_begin_writes(s->watchers[index]), KNT_OK);
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        write_local(s, written[i], draw_transform(s->from), KNT_PART_POSITION);
    }
    expect_status(s, knt_watcher_end_writes(s->watchers[index]), KNT_OK);
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        watch *w = &written[i]->watches[index];
        if (before[i] == NO_NEWS) {
            catch_up(s, written[i], w);
        }
        w->excused = w->excused || before[i] == SLIGHT_NEWS;
    }
}

static knt_status status_with(const session *s, unsigned kind) {
    return s->kind & kind ? KNT_OK : KNT_UNSUPPORTED;
}

void step_tick(session *s) {
    expect_status(s, knt_tree_tick(s->tree), status_with(s, SCRIPT_INTERPOLATION));
    for (size_t i = 0; s->kind & SCRIPT_INTERPOLATION && i < s->model.living.count; i++) {
        node *n = s->model.living.at[i];
        n->start = model_local(n);
        n->motion = MOTION_BLENDED;
    }
}

void step_teleport(session *s) {
    node *n = pick(s);
    expect_status(s, knt_node_teleport(s->tree, n->handle), status_with(s, SCRIPT_INTERPOLATION));
    n->motion = MOTION_SNAPPED;
}

void step_interpolate(session *s) {
    node *n = pick(s);
    float fraction = 0.5f + draw_number(s->from, 0.6f);
    frame f = model_frame_between(&s->model, n, fmin(fmax(fraction, 0), 1));
    compare_matrix(s, knt_node_interpolated_matrix(s->tree, n->handle, fraction), &f);
    EXPECT_SAME(s, knt_mat4, knt_node_interpolated_matrix(s->tree, n->handle, 1),
                knt_node_local_to_world(s->tree, n->handle));
}

void step_origin(session *s) {
    vec origin = draw_one_in(s->from, 4) ? ZEROS : draw_site(s);
    expect_status(s, knt_tree_set_origin(s->tree, to_precise(origin)), status_with(s, SCRIPT_LARGE_WORLD));
    s->model.origin = s->kind & SCRIPT_LARGE_WORLD ? origin : ZEROS;
    EXPECT(s, distance(from_precise(knt_tree_origin(s->tree)), s->model.origin) == 0);
}
