// The update that goes through a range of rows: the kernel does whole blocks, and this does the rest.
//
// The order of the rows is only a matter of speed. A parent that is not done yet is computed out of turn.
#include "tree/frame.h"
#include "tree/update.h"

// Rows between looks for holes and calls of knti_finish, few enough to be in the cache still.
#define DENSE_RUN 1024u

// The longest chain of other threads' rows that a share works out for itself.
#define DENSE_MAX_FOREIGN 64u

typedef struct dense_pass {
    knt_tree *tree;
    const knti_share *share; // NULL when no other thread is at work.
    uint32_t allowance;      // Rows of other threads that it may still work out.
} dense_pass;

// Computes the ancestors of `row` that come after it. Stamps keep each from being done twice, except in
// the present block, which the kernel has just overwritten.
static void dense_compute_ahead(knt_tree *tree, uint32_t row) {
    knti_size *size = tree->rows.size;
    uint32_t below = 0, block_end = (row | (KNTI_BLOCK - 1)) + 1;
    for (uint32_t above = knti_parent(tree, row);
         above > row && (above < block_end || size[above].stamp != tree->epoch);
         above = knti_parent(tree, above)) {
        size[above].stamp = below;
        below = above;
    }
    while (below) {
        uint32_t next = size[below].stamp;
        size[below].stamp = tree->epoch;
        knti_compute(tree, &below, 1);
        below = next;
    }
}

// Whether composing would read rows further up, which may be another thread's.
static bool dense_looks_up(const knt_tree *tree, uint32_t row, const knti_world *parent) {
    return knti_ignored(tree, row) & KNTI_IGNORE_AXES && knti_world_is_flat(parent);
}

// Computes `row` from the locals of those ancestors that are not this thread's, writing none of them.
static bool dense_compute_apart(dense_pass *pass, uint32_t row) {
    knt_tree *tree = pass->tree;
    uint32_t chain[DENSE_MAX_FOREIGN], length = 0, above = knti_parent(tree, row);
    for (; above >= pass->share->trunk && (above < pass->share->begin || above > row);
         above = knti_parent(tree, above)) {
        if (length == DENSE_MAX_FOREIGN || pass->allowance == 0)
            return false;
        pass->allowance--;
        chain[length++] = above;
    }
    knti_world world = knti_world_of(tree, above);
    for (; length > 0; above = chain[length]) {
        knti_local local = knti_local_of(tree, chain[--length]);
        if (dense_looks_up(tree, chain[length], &world))
            return false;
        world = knti_compose(tree, above, &world, &local);
    }
    if (dense_looks_up(tree, row, &world))
        return false;
    knti_compute_under(tree, row, &world);
    return true;
}

// Computes what the kernel left undone or wrong in a block. False if the share gives up.
static bool dense_mend_block(dense_pass *pass, uint32_t block, knti_stop stop) {
    knt_tree *tree = pass->tree;
    uint32_t mended = 0;
    for (uint32_t row = block; row < block + KNTI_BLOCK; row++) {
        uint32_t parent = knti_parent(tree, row) - block;
        if (stop == KNTI_STOP_FOREIGN || tree->rows.traits[row] & (KNTI_EXOTIC | KNTI_BACKWARD) ||
            (parent < KNTI_BLOCK && mended >> parent & 1)) {
            mended |= 1u << (row - block);
            if (!pass->share) {
                dense_compute_ahead(tree, row);
                knti_compute(tree, &row, 1);
            } else if (!dense_compute_apart(pass, row)) {
                return false;
            }
        } else if (knti_needs_finish(tree)) {
            knti_finish(tree, row);
        }
    }
    return true;
}

static uint32_t dense_run(dense_pass *pass, uint32_t next, uint32_t end) {
    knt_tree *tree = pass->tree;
    bool finish = knti_needs_finish(tree), scattered = tree->order.unsorted > tree->row_count / 16;
    bool in_runs = finish || tree->hole_count;
    while (next < end) {
        // Compaction sweeps the holes together, so most of them can be passed over.
        if (tree->holes[next / 64] == UINT64_MAX) {
            next += KNTI_BLOCK;
            continue;
        }
        uint32_t row = next, limit = in_runs && end - next > DENSE_RUN ? next + DENSE_RUN : end;
        knti_stop stop = tree->kernels->update_blocks(&tree->rows, pass->share, scattered, limit, &next);
        for (; finish && row < next; row++)
            knti_finish(tree, row);
        if (stop == KNTI_STOP_END)
            continue;
        if (!dense_mend_block(pass, next, stop))
            break;
        next += KNTI_BLOCK;
    }
    return next;
}

void knti_update_range(knt_tree *tree, uint32_t begin, uint32_t end) {
    knti_new_epoch(tree);
    dense_run(&(dense_pass){tree, NULL, 0}, begin, end);
}

uint32_t knti_update_share(knt_tree *tree, const knti_share *share) {
    return dense_run(&(dense_pass){tree, share, (share->end - share->begin) / 16}, share->begin, share->end);
}
