// Prints "10 0 -2", by way of the macros and inline functions that differ in C++.
#include <kinetree/kinetree.h>

#include <cstdio>
#include <memory>

int main() {
    const std::unique_ptr<knt_tree, void (*)(knt_tree *)> tree(knt_tree_create(nullptr), knt_tree_destroy);
    const knt_node node = knt_node_create(tree.get(), KNT_ROOT);
    if (knt_node_equal(node, KNT_NO_NODE))
        return 1;
    knt_node_set_local_position(tree.get(), node, knt_vec3_add({4, 0, 0}, {6, 0, -2}));

    const knt_mat4 world = knt_node_local_to_world(tree.get(), node);
    std::printf("%g %g %g\n", world.m[12], world.m[13], world.m[14]);
}
