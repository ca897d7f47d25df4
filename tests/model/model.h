// A naive tree to hold the library against: nodes on the heap, each with an array of children.
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "frame.h"

#include <kinetree/kinetree.h>

enum {
    WATCHERS = 2,
    NAME_SIZE = 8
};

typedef struct node node;

typedef struct node_list {
    node **at;
    size_t count, capacity;
} node_list;

/// All that a clone copies.
typedef struct content {
    knt_transform transform; ///< Its position is `position` rounded.
    vec position;
    unsigned ignored;
    bool has_euler; ///< The angles must read back as they were set.
    knt_vec3 euler;
    knt_euler_order euler_order;
    uint64_t user_data;
    int32_t layer;
    char name[NAME_SIZE];
} content;

typedef enum motion {
    MOTION_SNAPPED, ///< Created or teleported since the tick.
    MOTION_BLENDED,
    MOTION_CARRIED ///< The library has carried its starting point to another space, which the model cannot
                   ///< see.
} motion;

typedef struct watch {
    bool on;
    bool excused; ///< The next drain may report it or not.
    knt_mat4 reported;
    knt_dvec3 reported_position;
} watch;

struct node {
    knt_node handle;
    node *parent;
    node_list children;
    size_t place; ///< In the model's `living`.
    content content;
    motion motion;
    local start; ///< At the last tick.
    watch watches[WATCHERS];
    frame frame;
    uint64_t frame_version;
};

typedef struct model {
    node root;
    node_list living;
    node_list path; ///< Scratch.
    uint64_t version;
    vec origin;
} model;

/// Zeroed memory. Ends the program if there is none.
void *model_allocate(size_t count, size_t size);

void list_insert(node_list *list, size_t index, node *n);
void list_append(node_list *list, node *n);
size_t list_find(const node_list *list, const node *n);

void model_open(model *m, bool large_world);
void model_close(model *m);

/// Call it after any change to a node's content.
static inline void model_touch(model *m) {
    m->version++;
}

node *model_create(model *m, node *parent, knt_node handle);
/// An index past the end means last.
void model_move(model *m, node *n, node *parent, size_t index);
void model_destroy(model *m, node *n);
/// `top` and its descendants, depth first. The caller frees `at`.
node_list model_subtree(node *top);
/// Whether `n` is `top` or lies below it.
bool model_is_within(const node *n, const node *top);

local model_local(const node *n);
frame model_frame(model *m, node *n);
/// The frame at `fraction` of the present step.
frame model_frame_between(model *m, node *n, double fraction);

#endif
