// Reads between updates: look up the chain for edits, compute back down, and remember what was found.
//
// A row is fresh, meaning that its world and its ancestors' are right, while its stamp is the tree's epoch
// and it is KNTI_STAMPED. Every ancestor of a fresh row is KNTI_RELIED, so only an edit of such a row has
// to start a new epoch. That keeps any run of edits and reads along a deep chain from turning quadratic.
#include "tree/compose.h"

// A climb of up to this many rows is cheaper to repeat than to remember.
#define REFRESH_SHORT 32u

static bool refresh_is_fresh(const knt_tree *tree, uint32_t row) {
    return tree->marks[row] & KNTI_STAMPED && tree->rows.size[row].stamp == tree->epoch;
}

void knti_new_epoch(knt_tree *tree) {
    if (++tree->epoch != 0)
        return;
    for (uint32_t row = 0; row < tree->row_count; row++)
        tree->rows.size[row].stamp = 0;
    tree->epoch = 1;
}

void knti_touch_relied(knt_tree *tree, uint32_t row) {
    // The edit cannot have changed the parent, so a walk from the leaves upwards still finds it fresh.
    uint32_t parent = knti_parent(tree, row);
    bool parent_is_fresh = refresh_is_fresh(tree, parent);
    knti_new_epoch(tree);
    if (parent_is_fresh)
        tree->rows.size[parent].stamp = tree->epoch;
}

// Stamps every row on the way. Going up, the stamps hold the way back down, so no depth needs a stack.
static KNTI_NOINLINE void refresh_long(knt_tree *tree, uint32_t row) {
    knti_size *size = tree->rows.size;
    uint8_t *marks = tree->marks;
    uint32_t below = 0;
    for (; row && !refresh_is_fresh(tree, row); row = knti_parent(tree, row)) {
        size[row].stamp = below;
        below = row;
    }
    marks[row] |= KNTI_RELIED;
    unsigned moved = marks[row] & KNTI_MOVED;
    for (row = below; row; row = below) {
        below = size[row].stamp;
        size[row].stamp = tree->epoch;
        moved |= marks[row] & KNTI_DIRTY ? KNTI_MOVED : 0u;
        marks[row] |= (uint8_t)(KNTI_STAMPED | moved | (below ? KNTI_RELIED : 0u));
        if (moved) {
            knti_compute(tree, &row, 1);
            tree->computed++;
        }
    }
}

void knti_refresh_chain(knt_tree *tree, uint32_t row) {
    const uint32_t *parent = tree->rows.parent, epoch = tree->epoch;
    knti_size *size = tree->rows.size;
    uint8_t *marks = tree->marks;
    // The chain fills from its end, so that it lists parents first. Rows from `first` on need computing.
    uint32_t chain[REFRESH_SHORT], top = REFRESH_SHORT, first = REFRESH_SHORT;
    unsigned own = marks[row];
    for (uint32_t above = row; above && !(own & KNTI_STAMPED && size[above].stamp == epoch);) {
        if (KNTI_UNLIKELY(top == 0)) {
            refresh_long(tree, row);
            return;
        }
        chain[--top] = above;
        first = own & KNTI_DIRTY ? top : first;
        above = parent[above];
        own = marks[above];
        marks[above] = (uint8_t)(own | KNTI_RELIED);
    }
    if (own & KNTI_MOVED)
        first = top;
    if (first == REFRESH_SHORT)
        return;
    tree->computed += REFRESH_SHORT - first;
    knti_compute(tree, chain + first, REFRESH_SHORT - first);
    // Afterwards, because loading a scale would wait for a store to the stamp beside it.
    for (uint32_t i = first; i < REFRESH_SHORT; i++) {
        size[chain[i]].stamp = epoch;
        marks[chain[i]] |= KNTI_STAMPED | KNTI_MOVED;
    }
}
