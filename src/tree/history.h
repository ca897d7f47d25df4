// What structural edits owe to interpolation.
#ifndef KNTI_HISTORY_H
#define KNTI_HISTORY_H

#include "tree/tree.h"

// Before `row` gets a new parent or new inheritance flags and keeps its world: restates the transform that
// it had at the tick, so that its world then is kept too.
void knti_history_move(knt_tree *tree, uint32_t row, uint32_t parent, unsigned ignored);

// Until the next tick, `row` is not blended. Does nothing in a tree without interpolation.
static inline void knti_history_jump(knt_tree *tree, uint32_t row) {
    if (tree->history) {
        tree->history[knti_id(tree, row)].tick = tree->tick;
        tree->history[knti_id(tree, row)].jumped = true;
    }
}

#endif
