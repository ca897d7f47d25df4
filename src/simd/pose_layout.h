// How poses and keyframes lie in memory. Joints go in blocks of 16, one a lane, whatever the vector width.
#ifndef KNTI_POSE_LAYOUT_H
#define KNTI_POSE_LAYOUT_H

#include <kinetree/base.h>

enum {
    KNTI_LANES = 16,
    KNTI_ALL_LANES = 0xFFFF
};

// Blocks that a loop keeps on the stack at one time.
enum {
    KNTI_CHUNK_BLOCKS = 8
};

// The first row of each part in a block.
enum {
    KNTI_ROW_POSITION = 0,
    KNTI_ROW_ROTATION = 3,
    KNTI_ROW_SCALE = 7,
    KNTI_POSE_ROWS = 10
};

// Lanes past the last joint hold the identity.
typedef struct knti_pose_block {
    float rows[KNTI_POSE_ROWS][KNTI_LANES];
} knti_pose_block;

// Inverse bind matrices without their bottom row: entries[column][row][lane].
typedef struct knti_bind_block {
    float entries[4][3][KNTI_LANES];
} knti_bind_block;

static inline size_t knti_block_count(size_t items) {
    return items / KNTI_LANES + (items % KNTI_LANES != 0);
}

// How many of `items` fall in block number `block`.
static inline uint32_t knti_lanes_used(size_t items, size_t block) {
    size_t left = items - block * KNTI_LANES;
    return left < KNTI_LANES ? (uint32_t)left : KNTI_LANES;
}

// Sorted times with an index of equal buckets, which finds a key in O(1) when keys are spread evenly and
// in O(log n) when they are not. No cursor is needed, so sampling has no state.
typedef struct knti_timeline {
    const float *times;      // `count` of them, then infinity.
    const uint32_t *buckets; // For each of `count` buckets, the number of keys in earlier ones.
    uint32_t count;
    uint32_t first_step; // A power of two, more than half the keys of the fullest bucket.
    float buckets_per_second;
    struct knti_timeline *next; // The clip's list of the timelines that it owns.
} knti_timeline;

static inline uint32_t knti_timeline_bucket(const knti_timeline *timeline, float time) {
    float position = (time - timeline->times[0]) * timeline->buckets_per_second;
    uint32_t last = timeline->count - 1;
    return position > 0 ? (position < (float)last ? (uint32_t)position : last) : 0;
}

// The last key at or before `time`, or else the first. The number of steps depends on the timeline alone,
// so the branch predictor learns it.
static inline uint32_t knti_timeline_find(const knti_timeline *timeline, float time) {
    uint32_t passed = timeline->buckets[knti_timeline_bucket(timeline, time)];
    for (uint32_t step = timeline->first_step; step > 0; step >>= 1) {
        uint32_t probe = passed + step - 1;
        probe = probe < timeline->count ? probe : timeline->count;
        passed += step & (0u - (uint32_t)(timeline->times[probe] <= time));
    }
    return passed - (passed > 0);
}

// How far `time` is from `key` to the next one: 0 outside the timeline, whose last span is infinite.
static inline float knti_timeline_fraction(const knti_timeline *timeline, uint32_t key, float time) {
    float start = timeline->times[key];
    return time > start ? (time - start) / (timeline->times[key + 1] - start) : 0;
}

typedef enum knti_track_form {
    // One set of rows, with no timeline.
    KNTI_TRACK_CONSTANT,
    // The lanes share their key times. A key is rows of 16 floats: the value, and then the squared angle to
    // the next key (a rotation that is not cubic) or the two tangents of the span that follows (cubic).
    KNTI_TRACK_SHARED,
    // Each lane has its own key times. The timeline is the merger of theirs, so one search serves 16
    // channels. It leads to a record for each lane's present span, and records lie in order of time.
    KNTI_TRACK_MERGED
} knti_track_form;

// A merged track of lines may also have steps in it.
typedef enum knti_track_curve {
    KNTI_TRACK_LINES,
    KNTI_TRACK_STEPS,
    KNTI_TRACK_SPLINES
} knti_track_curve;

// The floats of a merged track's record, in groups of four. A position or scale keeps its start time and its
// length in the spare floats of its two values; a rotation has one more group. A cubic record ends with its
// two tangents, already multiplied by the length. A span that holds its value has an infinite length.
enum {
    KNTI_SPAN_FROM = 0,
    KNTI_SPAN_TO = 4,
    KNTI_SPAN_TIMING = 8 // Start, length and squared angle.
};

static inline size_t knti_span_floats(size_t width, bool cubic) {
    return (width == 4 ? 12u : 8u) + (cubic ? 8u : 0u);
}

// The records that hold at one key of a merged timeline: number `first` plus a byte for each lane.
typedef struct knti_span_index {
    uint32_t first;
    uint8_t offsets[KNTI_LANES];
} knti_span_index;

// One part (position, rotation or scale) of some joints of one block.
typedef struct knti_track {
    float *driven; // 1 for each lane that is driven and 0 for the others. It owns the arrays below.
    const float *keys;
    const knti_span_index *index; // Merged: one for each key of the timeline.
    const knti_timeline *timeline;
    uint32_t block;
    uint16_t lanes; // `driven` as bits.
    uint8_t row;
    uint8_t form;  // knti_track_form.
    uint8_t curve; // knti_track_curve.
} knti_track;

static inline size_t knti_part_width(size_t row) {
    return row == KNTI_ROW_ROTATION ? 4 : 3;
}

// The rows in one key of a shared track.
static inline size_t knti_shared_key_rows(size_t width, bool cubic) {
    return cubic ? 3 * width : width + (width == 4);
}

#endif
