// Puts a sword and a torch in a knight's hand, and makes the knight a giant. Only the sword grows.
#include <kinetree/kinetree.h>

#include <stdio.h>

static void report(knt_tree *tree, const char *name, knt_node item) {
    knt_vec3 at = knt_node_world_position(tree, item);
    printf("%s at (%.1f, %.1f, %.1f), size %.1f\n", name, (double)at.x, (double)at.y, (double)at.z,
           (double)knt_node_world_scale(tree, item).x);
}

int main(void) {
    knt_tree *tree = knt_tree_create(NULL);
    knt_node knight = knt_node_create(tree, KNT_ROOT);
    knt_node hand = knt_node_create(tree, knight);
    knt_node_set_local_position(tree, knight, (knt_vec3){10, 0, 0});
    knt_node_set_local_position(tree, hand, (knt_vec3){0.5f, 1.5f, 0});

    knt_transform grip = knt_transform_identity();
    grip.position.z = 0.1f;
    knt_node palm = KNT_NO_NODE;
    knt_socket_create(tree, hand, grip, &palm);
    knt_node sword = knt_node_create(tree, KNT_ROOT);
    knt_node torch = knt_node_create(tree, KNT_ROOT);
    knt_node_attach(tree, sword, palm, NULL);
    knt_node_attach(tree, torch, palm, &(knt_attach_desc){.keep_size = true});

    // An engine that holds only world matrices can do the same without a tree.
    const knt_vec3 threefold = {3, 3, 3};
    knt_mat4 old_model = knt_node_local_to_world(tree, knight);
    knt_mat4 new_model = old_model;
    knt_mat4 carried = knt_node_local_to_world(tree, sword);
    knt_model_rescale(&new_model, threefold);
    knt_model_carry(old_model, new_model, carried, &carried);

    knt_node_rescale(tree, knight, threefold);
    report(tree, "sword", sword);
    report(tree, "torch", torch);
    bool agree = knt_mat4_near(carried, knt_node_local_to_world(tree, sword), 1e-5f);
    printf("the bare matrices %s\n", agree ? "agree" : "disagree");
    knt_tree_destroy(tree);
    return agree ? 0 : 1;
}
