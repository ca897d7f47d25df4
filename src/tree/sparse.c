// The update whose cost follows what changed. Its rows lie far apart, so each step fetches ahead.
#include "tree/compose.h"
#include "tree/update.h"

#define SPARSE_AHEAD 16u

// How many updates a subtree that was too large is taken to be so still, before it is counted again.
#define SPARSE_HEAVY_TURNS 32u

static bool sparse_is_known_heavy(knt_tree *tree) {
    knti_heavy *heavy = &tree->heavy;
    if (!heavy->turns || tree->dirty_count < heavy->listed / 2 ||
        !(tree->marks[knti_find(tree, heavy->node)] & KNTI_DIRTY))
        return false;
    heavy->turns--;
    return true;
}

// Appends the children of `row` that are not on the list. False if it overflows.
static bool sparse_add_children(knt_tree *tree, uint32_t row, uint32_t *count) {
    if (!(tree->rows.traits[row] & KNTI_PARENT))
        return true;
    for (uint32_t child = tree->links[row].first; child; child = tree->links[child].next) {
        if (tree->marks[child] & KNTI_DIRTY)
            continue;
        if (*count == tree->dirty_limit)
            return false;
        tree->marks[child] |= KNTI_PENDING;
        tree->dirty[(*count)++] = child;
        KNTI_PREFETCH(&tree->links[child]);
    }
    return true;
}

// Extends the dirty list by all descendants and marks its rows pending. The list may also hold rows that
// were destroyed since, and those twice if they were reused.
static bool sparse_gather(knt_tree *tree, uint32_t *count) {
    const uint32_t listed = tree->dirty_count;
    *count = listed;
    for (uint32_t i = 0; i < listed; i++) {
        if (i + SPARSE_AHEAD < listed)
            KNTI_PREFETCH(&tree->rows.traits[tree->dirty[i + SPARSE_AHEAD]]);
        uint32_t row = tree->dirty[i], next = *count;
        if (row >= tree->row_count || (tree->marks[row] & (KNTI_DIRTY | KNTI_PENDING)) != KNTI_DIRTY) {
            tree->dirty[i] = 0;
            continue;
        }
        tree->marks[row] |= KNTI_PENDING;
        bool fits = sparse_add_children(tree, row, count);
        while (fits && next < *count)
            fits = sparse_add_children(tree, tree->dirty[next++], count);
        if (!fits) {
            tree->heavy = (knti_heavy){knti_handle(tree, row), listed, SPARSE_HEAVY_TURNS};
            return false;
        }
    }
    return true;
}

// Copies the pending rows to `ordered`, each after its parent.
static uint32_t sparse_order(knt_tree *tree, uint32_t count) {
    uint32_t *ordered = tree->ordered, length = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + SPARSE_AHEAD < count)
            KNTI_PREFETCH(&tree->rows.parent[tree->dirty[i + SPARSE_AHEAD]]);
        uint32_t low = length;
        for (uint32_t row = tree->dirty[i]; tree->marks[row] & KNTI_PENDING; row = knti_parent(tree, row)) {
            tree->marks[row] &= (uint8_t)~KNTI_PENDING;
            ordered[length++] = row;
        }
        for (uint32_t high = length; low + 1 < high; low++, high--) {
            uint32_t row = ordered[low];
            ordered[low] = ordered[high - 1];
            ordered[high - 1] = row;
        }
    }
    return length;
}

static void sparse_fetch_matrix(const knti_affine *matrix) {
    KNTI_PREFETCH(matrix->m[0]);
    KNTI_PREFETCH(matrix->m[2]);
}

static void sparse_compute(knt_tree *tree, uint32_t count) {
    const uint32_t *ordered = tree->ordered, step = 4;
    uint32_t fetched = 0;
    for (uint32_t done = 0; done < count; done += step) {
        for (; fetched < count && fetched < done + SPARSE_AHEAD; fetched++) {
            uint32_t row = ordered[fetched];
            KNTI_PREFETCH(&tree->rows.rotation[row]);
            KNTI_PREFETCH(&tree->rows.size[row]);
            KNTI_PREFETCH(&tree->rows.place[row]);
            sparse_fetch_matrix(&tree->rows.world[row]);
            sparse_fetch_matrix(&tree->rows.world[knti_parent(tree, row)]);
        }
        knti_compute(tree, ordered + done, count - done < step ? count - done : step);
    }
    tree->computed += count;
}

bool knti_update_sparse(knt_tree *tree) {
    uint32_t count;
    if (tree->dirty_count > tree->dirty_limit || sparse_is_known_heavy(tree) || !sparse_gather(tree, &count))
        return false;
    count = sparse_order(tree, count);
    sparse_compute(tree, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = tree->ordered[i];
        if (tree->rows.traits[row] & KNTI_WATCHED)
            knti_watchers_notice(tree, row);
        tree->marks[row] = 0;
    }
    return true;
}
