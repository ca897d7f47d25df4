// Two trees that get the same edits: one on a pool, and one with no threads to hold it against.
#ifndef TEST_TWINS_H
#define TEST_TWINS_H

#include "test.h"

#include <kinetree/kinetree.h>

enum {
    TWIN_WORKERS = 4
};

typedef enum twin_shape {
    TWIN_FOREST, ///< Small trees.
    TWIN_RANDOM, ///< One tree, with each node under a random earlier one.
    TWIN_WIDE,
    TWIN_CHAIN
} twin_shape;

/// The same calls give the same handles, so one array names the nodes of both.
typedef struct twins {
    knt_pool *pool;
    size_t jobs_run;
    knt_tree *threaded, *single;
    knt_node *nodes;
    size_t count;
    test_random random;
} twins;

/// Makes `call` on both trees, which it knows as `tree`.
#define ON_BOTH(t, call)                                                                                     \
    for (int side = 0; side < 2; side++) {                                                                   \
        knt_tree *tree = side ? (t)->threaded : (t)->single;                                                 \
        assert_ok(call);                                                                                     \
    }

/// `t` must stay where it is. Some of the nodes are sheared, mirrored, flattened or inherit only in part.
void twins_open(twins *t, knt_tree_desc desc, twin_shape shape, size_t count);
void twins_close(twins *t);
knt_node twins_create(twins *t, knt_node parent);

/// Updates both, and checks that every world matrix has the same bits and is left computed.
void twins_assert_same(twins *t);

#endif
