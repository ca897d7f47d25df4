// Reads between updates: look up the chain for edits, compute back down, and remember what was found.
//
// A row is fresh, meaning that its world and its ancestors' are right, while its stamp is the tree's epoch
// and it is not KNTI_STALE. Every ancestor of a fresh row is KNTI_RELIED, so only an edit of such a row has
// to start a new epoch. That keeps any run of edits and reads along a deep chain from turning quadratic.
#include "tree/compose.h"

static bool refresh_is_fresh(const knt_tree *tree, uint32_t row) {
    return tree->rows.size[row].stamp == tree->epoch && !(tree->marks[row] & KNTI_STALE);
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

void knti_refresh_chain(knt_tree *tree, uint32_t row) {
    knti_size *size = tree->rows.size;
    uint8_t *marks = tree->marks;
    // On the way up, the stamps hold the way back down, so that no depth needs a stack.
    uint32_t below = 0;
    for (; row && !refresh_is_fresh(tree, row); row = knti_parent(tree, row)) {
        size[row].stamp = below;
        below = row;
    }
    if (!below)
        return;
    marks[row] |= KNTI_RELIED;
    unsigned moved = marks[row] & KNTI_MOVED;
    const uint32_t epoch = tree->epoch;
    uint32_t list[32], count = 0;
    for (row = below; row; row = below) {
        below = size[row].stamp;
        size[row].stamp = epoch;
        unsigned own = marks[row];
        moved |= own & KNTI_DIRTY ? KNTI_MOVED : 0u;
        marks[row] = (uint8_t)((own & ~(unsigned)KNTI_STALE) | moved | (below ? KNTI_RELIED : 0u));
        list[count] = row;
        count += moved != 0;
        if (count == sizeof list / sizeof *list || (count && !below)) {
            knti_compute(tree, list, count);
            tree->computed += count;
            count = 0;
        }
    }
}
