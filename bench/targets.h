// What Kinetree aims for, and whether a run reached it.
#ifndef BENCH_TARGETS_H
#define BENCH_TARGETS_H

#include "results.h"

typedef enum target_kind {
    FASTER_THAN_PEER, ///< The contender `other`'s figure over Kinetree's is at least the goal.
    FASTER_THAN_ROW,  ///< Kinetree's figure in the row `other` over this one is at least the goal.
    WITHIN_ROW,       ///< This figure over Kinetree's in the row `other` is at most the goal.
    AT_MOST           ///< This figure is at most the goal.
} target_kind;

typedef struct target {
    const char *row;
    target_kind kind;
    double goal;
    const char *other;
    const char *text;
} target;

extern const target targets[];
extern const size_t target_count;

/// The figures called `name`, or NULL.
const figures *find_figures(const results *r, const char *name);

/// What contender number `index` reached, or 0 if it is not Kinetree or the run lacks a figure.
double target_reached(const target *t, const results *r, size_t index);

bool target_is_met(const target *t, double reached);

#endif
