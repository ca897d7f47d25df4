// Parent, child and sibling links between rows.
#include "tree/storage.h"

static void links_set_parent(knt_tree *tree, uint32_t row, uint32_t parent) {
    bool backward = parent > row;
    tree->order.backward += (uint32_t)backward - (uint32_t)((tree->rows.traits[row] & KNTI_BACKWARD) != 0);
    knti_set_trait(tree, row, KNTI_BACKWARD, backward);
    tree->rows.place[row].parent = parent;
}

void knti_link(knt_tree *tree, uint32_t row, uint32_t parent, uint32_t before) {
    knti_links *links = tree->links;
    uint32_t first = links[parent].first;
    links[row].next = before;
    if (first) {
        uint32_t after = before ? before : first;
        links[row].previous = links[after].previous;
        links[after].previous = row;
    } else {
        links[row].previous = row;
        knti_set_trait(tree, parent, KNTI_PARENT, true);
    }
    if (before == first)
        links[parent].first = row;
    else
        links[links[row].previous].next = row;
    links_set_parent(tree, row, parent);
}

void knti_unlink(knt_tree *tree, uint32_t row) {
    knti_links *links = tree->links;
    uint32_t parent = knti_parent(tree, row), first = links[parent].first;
    uint32_t next = links[row].next, previous = links[row].previous;
    links[next ? next : first].previous = previous;
    if (first != row)
        links[previous].next = next;
    else
        links[parent].first = next;
    if (first == row && !next)
        knti_set_trait(tree, parent, KNTI_PARENT, false);
    links_set_parent(tree, row, 0);
}

void knti_move_row(knt_tree *tree, uint32_t from, uint32_t to) {
    uint32_t parent = knti_parent(tree, from), next = tree->links[from].next;
    knti_unlink(tree, from);
    tree->rows.rotation[to] = tree->rows.rotation[from];
    tree->rows.place[to] = tree->rows.place[from];
    tree->rows.size[to] = tree->rows.size[from];
    tree->rows.world[to] = tree->rows.world[from];
    tree->rows.traits[to] = tree->rows.traits[from];
    tree->links[to] = tree->links[from];
    tree->signs[to] = tree->signs[from];
    if (tree->precise_local) {
        tree->precise_local[to] = tree->precise_local[from];
        tree->precise_world[to] = tree->precise_world[from];
    }
    tree->slots[tree->links[to].id].row = to;
    knti_link(tree, to, parent, next);
    for (uint32_t child = tree->links[to].first; child; child = tree->links[child].next)
        links_set_parent(tree, child, to);
}

uint32_t knti_child(const knt_tree *tree, uint32_t parent, uint32_t index, uint32_t except) {
    if (index >= tree->node_count)
        return 0;
    uint32_t child = tree->links[parent].first;
    for (; child && (child == except || index > 0); child = tree->links[child].next)
        index -= child != except;
    return child;
}

uint32_t knti_depth(const knt_tree *tree, uint32_t row) {
    uint32_t depth = 0;
    for (row = knti_parent(tree, row); row; row = knti_parent(tree, row))
        depth++;
    return depth;
}

uint32_t knti_descendant_count(const knt_tree *tree, uint32_t top) {
    uint32_t count = 0;
    for (uint32_t row = knti_next(tree, top, top); row; row = knti_next(tree, row, top))
        count++;
    return count;
}

bool knti_is_within(const knt_tree *tree, uint32_t row, uint32_t top) {
    if (!(tree->rows.traits[top] & KNTI_PARENT))
        return row == top;
    // While parents precede their children, nothing before `top` can lie below it.
    uint32_t lowest = tree->order.backward ? 1 : top;
    while (row >= lowest && row != top)
        row = knti_parent(tree, row);
    return row == top;
}
