#include "targets.h"

#include <string.h>

#define BEATS(row, peer, goal)                                                                               \
    { row, FASTER_THAN_PEER, goal, peer, #goal "x " peer }

const target targets[] = {
    BEATS("crowd", "baseline", 5),
    BEATS("crowd", "ozz", 3),
    BEATS("crowd+set", "baseline", 3),
    BEATS("crowd-mixed", "baseline", 5),
    BEATS("crowd-mixed", "ozz", 2),
    {"crowd-mixed", WITHIN_ROW, 1.2, "crowd", "at most 1.2x the crowd's time"},
    BEATS("crowd-mixed+set", "baseline", 3),
    BEATS("crowd-shuffled", "baseline", 5),
    {"crowd-shuffled", WITHIN_ROW, 1.2, "crowd", "at most 1.2x the crowd's time"},
    BEATS("crowd-shuffled+set", "baseline", 3),
    {"crowd-threads", FASTER_THAN_ROW, 1.7, "crowd", "1.7x one thread"},
    BEATS("random-100k", "baseline", 5),
    {"random-100k-threads", FASTER_THAN_ROW, 1.7, "random-100k", "1.7x one thread"},
    BEATS("random-1m", "baseline", 8),
    {"memory", AT_MOST, 144, NULL, "at most 144 bytes a node"},
    {"random-1m-threads", FASTER_THAN_ROW, 1.7, "random-1m", "1.7x one thread"},
    {"random-10m", WITHIN_ROW, 1.5, "random-1m", "at most 1.5x the time a node at 1M"},
    BEATS("wide", "baseline", 5),
    BEATS("chain", "baseline", 2.5),
    BEATS("sparse+set", "baseline", 4),
    {"still", WITHIN_ROW, 2, "still-10k", "O(1): at most 2x the time at 10k"},
    BEATS("read-self", "baseline", 3),
    BEATS("read-root", "baseline", 1),
    BEATS("reparent", "baseline", 1),
    BEATS("churn", "baseline", 3),
    {"churn-worst", AT_MOST, 3, NULL, "at most 3x the median"},
    BEATS("sample-baked", "baseline", 4),
    BEATS("sample-baked", "ozz", 1),
    BEATS("sample-keyed", "baseline", 4),
    BEATS("sample-keyed", "ozz", 1),
    BEATS("skinning", "baseline", 3),
    BEATS("skinning", "ozz", 1),
    BEATS("animated", "ozz", 2),
    {"animated-threads", FASTER_THAN_ROW, 1.7, "animated", "1.7x one thread"},
    BEATS("animated-keyed", "ozz", 2),
};

const size_t target_count = COUNT_OF(targets);

const figures *find_figures(const results *r, const char *name) {
    for (size_t i = 0; i < r->row_count; i++) {
        if (strcmp(r->rows[i].row.name, name) == 0) {
            return &r->rows[i];
        }
    }
    return NULL;
}

static double value_of(const results *r, const char *row_name, const char *contender_name) {
    const figures *f = find_figures(r, row_name);
    for (size_t i = 0; f && i < r->contender_count; i++) {
        if (strcmp(r->contenders[i].name, contender_name) == 0) {
            return f->values[i];
        }
    }
    return 0;
}

double target_reached(const target *t, const results *r, size_t index) {
    const contender *who = &r->contenders[index];
    double ours = who->library == KINETREE ? value_of(r, t->row, who->name) : 0;
    if (t->kind == AT_MOST || ours == 0) {
        return ours;
    }
    double other =
        t->kind == FASTER_THAN_PEER ? value_of(r, t->row, t->other) : value_of(r, t->other, who->name);
    return t->kind == WITHIN_ROW && other > 0 ? ours / other : other / ours;
}

bool target_is_met(const target *t, double reached) {
    return t->kind == WITHIN_ROW || t->kind == AT_MOST ? reached <= t->goal : reached >= t->goal;
}
