// Plays any string of bytes as a sequence of API calls on a tree and on the model, and compares the two.
// The property test feeds it random bytes, and the fuzzer its own.
#ifndef MODEL_SCRIPT_H
#define MODEL_SCRIPT_H

#include <kinetree/kinetree.h>

/// A script's first byte: the kind of tree, as flags.
enum {
    SCRIPT_INTERPOLATION = 1,
    SCRIPT_LARGE_WORLD = 2,
    SCRIPT_PLANAR = 4,
    SCRIPT_KINDS = 8
};

/// Only the numbers of nodes may change what a script reads from the tree.
typedef struct script_settings {
    size_t most_nodes;  ///< At most 65,536.
    size_t first_nodes; ///< Grown before the first step.
    knt_isa isa;
    knt_jobs jobs;
    bool skip_updates; ///< Leaves all the work to the getters, except what watchers do.
    bool trace;        ///< Prints each step.
} script_settings;

typedef struct script_outcome {
    char failure[200]; ///< Empty if the tree and the model agreed throughout.
    uint64_t hash;     ///< Of the values and statuses that the tree gave.
    size_t steps;
    size_t comparisons;
    size_t waived; ///< Comparisons not made, because single precision promises nothing there.
} script_outcome;

script_outcome script_play(const uint8_t *bytes, size_t size, script_settings settings);

#endif
