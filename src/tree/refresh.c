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

// Computes and stamps a listed chain, parents first, from where it begins to be out of date.
static KNTI_NOINLINE void refresh_short(knt_tree *tree, const uint32_t *top, const uint32_t *end) {
    knti_size *size = tree->rows.size;
    uint8_t *marks = tree->marks;
    const uint32_t epoch = tree->epoch, above = knti_parent(tree, *top);
    const uint32_t *first = top;
    marks[above] |= KNTI_RELIED;
    const bool moved = marks[above] & KNTI_MOVED;
    for (; !moved && first + 1 < end && !(marks[*first] & KNTI_DIRTY); first++)
        marks[*first] |= KNTI_RELIED;
    tree->computed += (uint32_t)(end - first);
    knti_compute(tree, first, (uint32_t)(end - first));
    // Afterwards, because loading a scale would wait for a store to the stamp beside it.
    for (; first < end; first++) {
        size[*first].stamp = epoch;
        marks[*first] |= (uint8_t)(KNTI_STAMPED | KNTI_MOVED | (first + 1 < end ? KNTI_RELIED : 0));
    }
}

// Returns the world of `row`. Given `spare`, it may put that there and leave the rows as they are.
KNTI_INLINE const knti_affine *refresh_row(knt_tree *tree, uint32_t row, knti_affine *spare) {
    // The chain fills from its end, so that it lists parents first.
    uint32_t chain[REFRESH_SHORT], *end = chain + REFRESH_SHORT, *top = end, above = row;
    unsigned edited = 0;
    for (; above && !refresh_is_fresh(tree, above); above = knti_parent(tree, above)) {
        if (KNTI_UNLIKELY(top == chain)) {
            refresh_long(tree, row);
            return &tree->rows.world[row];
        }
        edited += tree->marks[above] & KNTI_DIRTY;
        *--top = above;
    }
    if (top == end || !(edited || tree->marks[above] & KNTI_MOVED))
        return &tree->rows.world[row];
    // The first read after an edit is often the only one, and storing the chain costs more than computing it.
    // A chain with other edits or reads on it is being worked along, though, and storing keeps that linear.
    bool lone = !tree->peeked && edited == KNTI_DIRTY && !above;
    if (spare && lone && tree->kernels->peek_chain(&tree->rows, top, (uint32_t)(end - top), spare)) {
        tree->peeked = true;
        tree->computed += (uint32_t)(end - top);
        return spare;
    }
    refresh_short(tree, top, end);
    return &tree->rows.world[row];
}

void knti_refresh_chain(knt_tree *tree, uint32_t row) {
    refresh_row(tree, row, NULL);
}

knt_vec3 knti_refresh_position(knt_tree *tree, uint32_t row) {
    if (KNTI_UNLIKELY(tree->rows.traits[row] & KNTI_EXOTIC || tree->precise_world)) {
        knti_refresh_chain(tree, row);
        return knti_affine_position(&tree->rows.world[row]);
    }
    // A position needs the parent's matrix, but not the node's own.
    knti_affine spare;
    const knti_affine *above = refresh_row(tree, knti_parent(tree, row), &spare);
    knt_vec3 t = tree->rows.place[row].position;
    float p[3];
    KNTI_UNROLL
    for (int r = 0; r < 3; r++)
        p[r] = ((above->m[r][0] * t.x + above->m[r][1] * t.y) + above->m[r][2] * t.z) + above->m[r][3];
    return (knt_vec3){p[0], p[1], p[2]};
}
