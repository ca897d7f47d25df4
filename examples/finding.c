// Clones a prefab, finds its parts by name and by path, reorders them and prints the result.
#include <kinetree/kinetree.h>

#include <stdio.h>
#include <string.h>

static knt_node add(knt_tree *tree, knt_node parent, const char *name) {
    knt_node node = knt_node_create(tree, parent);
    knt_node_set_name(tree, node, name);
    return node;
}

int main(void) {
    knt_tree *prefabs = knt_tree_create(NULL);
    knt_node robot = add(prefabs, KNT_ROOT, "robot");
    add(prefabs, robot, "head");
    add(prefabs, add(prefabs, robot, "arm"), "claw");

    knt_tree *level = knt_tree_create(NULL);
    knt_node guard = KNT_NO_NODE;
    knt_node_clone(prefabs, robot, KNT_ROOT, KNT_KEEP_LOCAL, &(knt_clone_desc){.target = level}, &guard);
    knt_node_set_name(level, guard, "guard");
    knt_node_set_sibling_index(level, knt_node_find_child(level, guard, "arm"), 0);

    knt_node claw = knt_node_find(level, guard, "claw");
    char path[64];
    knt_node_path(level, claw, KNT_ROOT, path, sizeof path);
    bool found = strcmp(path, "guard/arm/claw") == 0 &&
                 knt_node_equal(knt_node_find_path(level, guard, "#0/claw"), claw);

    char text[512];
    knt_node_dump(level, KNT_ROOT, text, sizeof text);
    printf("%sThe claw is at %s.\n", text, path);

    knt_tree_destroy(level);
    knt_tree_destroy(prefabs);
    return found ? 0 : 1;
}
