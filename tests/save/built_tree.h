// Random trees that use all that a node can hold.
#ifndef KINETREE_TEST_SAVE_BUILT_TREE_H
#define KINETREE_TEST_SAVE_BUILT_TREE_H

#include "test.h"

#include <kinetree/kinetree.h>

// Turned, and unevenly scaled with any signs.
knt_transform random_transform(test_random *random);

// Adds `count` nodes, some with shear, inheritance flags, Euler angles, fine positions, layers and names.
void build_random_tree(knt_tree *tree, test_random *random, knt_node *nodes, uint32_t count);

#endif
