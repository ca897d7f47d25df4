// A renderer and a physics engine each learn what moved; physics does not hear of its own writes.
#include <kinetree/kinetree.h>

#include <stdio.h>

enum {
    CRATES = 100
};

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_watcher *renderer = knt_watcher_create(tree);
    knt_watcher *physics = knt_watcher_create(tree);
    knt_node crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
        crates[i] = knt_node_create(tree, KNT_ROOT);
        knt_watcher_add(renderer, crates[i]);
        knt_watcher_add(physics, crates[i]);
    }

    // Physics drops one crate, and the game moves another.
    knt_watcher_begin_writes(physics);
    knt_node_set_world_position(tree, crates[3], (knt_vec3){0, -1, 0});
    knt_watcher_end_writes(physics);
    knt_node_set_world_position(tree, crates[7], (knt_vec3){4, 0, 0});

    knt_node changed[CRATES];
    size_t to_draw = knt_watcher_drain(renderer, changed, CRATES);
    size_t to_simulate = knt_watcher_drain(physics, changed, CRATES);
    printf("The renderer hears of %zu crates, and physics of %zu.\n", to_draw, to_simulate);

    knt_tree_destroy(tree);
    return to_draw == 2 && to_simulate == 1 && knt_node_equal(changed[0], crates[7]) ? 0 : 1;
}
