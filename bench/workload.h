// What is measured: workloads, the rows of figures that they give, and the contenders that run them.
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "peer.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    KINETREE = 1,
    BASELINE = 2,
    GLM = 4,
    OGRE = 8,
    OZZ = 16,
    SLOW_PEERS = GLM | OGRE
};

/// A library, or Kinetree on one instruction set.
typedef struct contender {
    const char *name;
    unsigned library;
    const peer_tree *tree;
    const peer_animation *animation;
    knt_isa isa;
    /// How far its sampled clips may be from true slerp of the keys, where it trades accuracy for speed.
    double clip_tolerance;
} contender;

/// Nanoseconds for each unit of work in one frame. Both are 0 for a frame that was not timed.
typedef struct frame_time {
    double edits, update;
} frame_time;

/// Plays frame number `frame` of round number `round`, with the same input for every contender.
typedef frame_time frame_function(void *entry, unsigned round, unsigned frame);

typedef struct workload workload;

/// Makes the input that a workload's contenders share, and an entry for each of them.
typedef struct family {
    void *(*open)(const workload *w);
    void (*close)(void *input);
    void *(*enter)(const void *input, const contender *c);
    void (*leave)(void *entry);
    /// Writes up to 16 numbers of the last frame's result number `index`, or returns false past the last.
    bool (*result)(void *entry, size_t index, knt_mat4 *out);
    /// Bytes a node.
    double (*memory)(void *entry);
} family;

/// The rounds replay the frames, and a frame's time is its least over the rounds.
typedef enum statistic {
    MEAN_UPDATE,
    MEAN_FRAME, ///< Edits and update.
    WORST_TO_MEDIAN,
    NOISY_WORST_TO_MEDIAN, ///< Within one round, so the machine's pauses count; the median over the rounds.
    MEMORY
} statistic;

typedef struct row {
    const char *name;
    statistic statistic;
    const char *unit;
    const char *title;
} row;

enum {
    MOST_ROWS = 3
};

struct workload {
    const char *name;
    const family *family;
    frame_function *frame;
    unsigned libraries;
    scene_shape shape;
    size_t size;      ///< Nodes, characters or vertices.
    unsigned threads; ///< Kinetree's, if more than one.
    bool shuffled;    ///< Kinetree creates the nodes in a random order and links them afterwards.
    bool baked;
    bool no_warm_up; ///< Otherwise each round starts with frames that do not count.
    unsigned rounds, frames;
    /// If set, GLM and Ogre play only this many of the last rounds. A round must then undo the one before.
    unsigned slow_rounds;
    double tolerance; ///< Between contenders, relative to the greatest number in a result, or to 1.
    /// Interleaved with the workload before, and for as many rounds, because the two are compared.
    bool joins_previous;
    row rows[MOST_ROWS];
};

extern const workload workloads[];
extern const size_t workload_count;

extern const family tree_family, churn_family, animation_family;
frame_function dense_frame, sparse_leaves_frame, sparse_any_frame, still_frame, read_self_frame,
    read_root_frame, reparent_frame, churn_frame, sample_frame, animate_frame, skin_frame;

#endif
