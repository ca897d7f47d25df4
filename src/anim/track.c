// Laying out the channels of one part of one block as tracks; simd/pose_layout.h describes the forms.
#include "anim/clip.h"

#include <string.h>

#include "base/memory.h"
#include "tree/edit.h"

// A shared key has room for 16 lanes, so with fewer than this it would waste too much memory.
enum {
    TRACK_LEAST_SHARING_LANES = 4
};

// The channels of one track. One whose value never changes is cut down to its first key.
typedef struct track_source {
    knt_channel lanes[KNTI_LANES]; // No keys: not driven.
    size_t width;
    bool cubic;
} track_source;

static const float *channel_value(const knt_channel *channel, size_t width, size_t key) {
    return channel->values + (channel->curve == KNT_CURVE_CUBIC ? 3 * key + 1 : key) * width;
}

static bool channel_is_constant(const knt_channel *channel, size_t width) {
    const float *first = channel_value(channel, width, 0);
    for (size_t key = 1; key < channel->key_count; key++) {
        const float *value = channel_value(channel, width, key);
        for (size_t i = 0; i < width; i++) {
            if (value[i] != first[i])
                return false;
            if (channel->curve == KNT_CURVE_CUBIC && ((value - width)[i] != 0 || (value - 2 * width)[i] != 0))
                return false;
        }
    }
    return true;
}

static knt_quat unit_key(const knt_channel *channel, size_t key) {
    const float *value = channel_value(channel, 4, key);
    knt_quat q = {value[0], value[1], value[2], value[3]};
    knti_rotation_accept(&q);
    return q;
}

// Slerp needs each key on the same side as the one before, so `sign` is carried from key to key.
static void prepare_rotation(const knt_channel *channel, size_t key, float *sign, float *record) {
    knt_quat q = unit_key(channel, key);
    const float value[4] = {q.x * *sign, q.y * *sign, q.z * *sign, q.w * *sign};
    memcpy(record + KNTI_KEY_VALUE, value, sizeof value);
    if (channel->curve != KNT_CURVE_LINEAR || key + 1 == channel->key_count)
        return;
    knt_quat next = unit_key(channel, key + 1);
    float angle = 0.5f * knt_quat_angle(q, next);
    record[KNTI_KEY_ANGLE_SQUARED] = angle * angle;
    if (knt_quat_dot(q, next) < 0)
        *sign = -*sign;
}

// Fills a record, which starts as zeros.
static void prepare_key(const track_source *source, size_t lane, size_t key, float *sign, float *record) {
    const knt_channel *channel = &source->lanes[lane];
    size_t width = source->width;
    const float *value = channel_value(channel, width, key);
    float span = key + 1 < channel->key_count ? channel->times[key + 1] - channel->times[key] : 0;
    record[KNTI_KEY_TIME] = channel->times[key];
    record[KNTI_KEY_SPAN] = span > 0 && channel->curve != KNT_CURVE_STEP ? span : INFINITY;
    if (width == 4 && !source->cubic)
        prepare_rotation(channel, key, sign, record);
    else
        memcpy(record + KNTI_KEY_VALUE, value, width * sizeof(float));
    for (size_t i = 0; source->cubic && span > 0 && i < width; i++) {
        record[KNTI_KEY_LEAVING + i] = value[width + i] * span;
        record[KNTI_KEY_ARRIVING + i] = value[2 * width + i] * span;
    }
}

// Allocates the track's memory, cleared: the row of driven lanes, and `rows` more that it returns.
static float *allocate_track(knt_clip *clip, knti_track *track, uint64_t rows) {
    if (rows < SIZE_MAX)
        track->driven = knti_allocate_zeroed(&clip->allocator, (size_t)rows + 1, KNTI_LANES * sizeof(float));
    if (!track->driven)
        return NULL;
    for (size_t lane = 0; lane < KNTI_LANES; lane++)
        track->driven[lane] = (float)(track->lanes >> lane & 1);
    track->keys = track->driven + KNTI_LANES;
    return track->driven + KNTI_LANES;
}

static void write_shared_lane(const track_source *source, size_t lane, size_t key_count, float *keys) {
    size_t width = source->width;
    size_t rows = knti_shared_key_rows(width, source->cubic);
    float sign = 1;
    for (size_t key = 0; key < key_count; key++) {
        float record[KNTI_CUBIC_KEY_FLOATS] = {0};
        prepare_key(source, lane, source->lanes[lane].key_count > 1 ? key : 0, &sign, record);
        float *column = keys + key * rows * KNTI_LANES + lane;
        for (size_t i = 0; i < width; i++) {
            column[i * KNTI_LANES] = record[KNTI_KEY_VALUE + i];
            if (source->cubic) {
                column[(width + i) * KNTI_LANES] = record[KNTI_KEY_LEAVING + i];
                column[(2 * width + i) * KNTI_LANES] = record[KNTI_KEY_ARRIVING + i];
            }
        }
        if (width == 4 && !source->cubic)
            column[width * KNTI_LANES] = record[KNTI_KEY_ANGLE_SQUARED];
    }
}

// `leader` has the times that all the moving lanes share, or is NULL if none moves.
static knt_status build_shared_track(knt_clip *clip, const track_source *source, const knt_channel *leader,
                                     knti_track *track) {
    size_t key_count = leader ? leader->key_count : 1;
    track->form = leader ? KNTI_TRACK_SHARED : KNTI_TRACK_CONSTANT;
    if (leader) {
        if (leader->curve == KNT_CURVE_STEP)
            track->curve = KNTI_TRACK_STEPS;
        track->timeline = knti_clip_timeline(clip, leader->times, key_count);
        if (!track->timeline)
            return KNT_NO_MEMORY;
    }
    float *keys =
        allocate_track(clip, track, (uint64_t)key_count * knti_shared_key_rows(source->width, source->cubic));
    if (!keys)
        return KNT_NO_MEMORY;
    for (size_t lane = 0; lane < KNTI_LANES; lane++)
        if (source->lanes[lane].key_count > 0)
            write_shared_lane(source, lane, key_count, keys);
    return KNT_OK;
}

// The time of the key after `key`; infinity if there is none.
static float next_key_time(const knt_channel *channel, size_t key) {
    return key + 1 < channel->key_count ? channel->times[key + 1] : INFINITY;
}

// Moves on the lanes whose next key comes first, and returns its time; infinity when all have ended.
static float merge_next_key(const track_source *source, uint32_t keys[KNTI_LANES]) {
    float earliest = INFINITY;
    for (size_t lane = 0; lane < KNTI_LANES; lane++) {
        float time = next_key_time(&source->lanes[lane], keys[lane]);
        earliest = time < earliest ? time : earliest;
    }
    for (size_t lane = 0; earliest < INFINITY && lane < KNTI_LANES; lane++)
        keys[lane] += next_key_time(&source->lanes[lane], keys[lane]) == earliest;
    return earliest;
}

// The first merged key stands for every lane's first, and each later one for a step of one or more lanes.
static const knti_timeline *merge_timelines(knt_clip *clip, const track_source *source, size_t records) {
    float *times = knti_allocate(&clip->allocator, records + 1, sizeof(float));
    if (!times)
        return NULL;
    times[0] = INFINITY;
    for (size_t lane = 0; lane < KNTI_LANES; lane++)
        if (source->lanes[lane].key_count > 0 && source->lanes[lane].times[0] < times[0])
            times[0] = source->lanes[lane].times[0];
    uint32_t keys[KNTI_LANES] = {0};
    size_t count = 0;
    do
        times[++count] = merge_next_key(source, keys);
    while (times[count] < INFINITY);
    const knti_timeline *timeline = knti_clip_timeline(clip, times, count);
    knti_release(&clip->allocator, times);
    return timeline;
}

static void index_merged_keys(const track_source *source, const uint32_t firsts[KNTI_LANES], size_t count,
                              uint32_t *pages, uint8_t *offsets) {
    uint32_t keys[KNTI_LANES] = {0};
    for (size_t merged = 0; merged < count; merged++) {
        uint32_t *page = pages + merged / KNTI_PAGE_KEYS * KNTI_LANES;
        for (size_t lane = 0; lane < KNTI_LANES; lane++) {
            if (merged % KNTI_PAGE_KEYS == 0)
                page[lane] = firsts[lane] + keys[lane];
            offsets[merged * KNTI_LANES + lane] = (uint8_t)(firsts[lane] + keys[lane] - page[lane]);
        }
        merge_next_key(source, keys);
    }
}

static knt_status build_merged_track(knt_clip *clip, const track_source *source, knti_track *track) {
    // A lane that is not driven reads the first record, and its result is thrown away.
    uint32_t firsts[KNTI_LANES] = {0};
    size_t records = 0;
    for (size_t lane = 0; lane < KNTI_LANES; lane++) {
        firsts[lane] = source->lanes[lane].key_count > 0 ? (uint32_t)records : 0;
        records += source->lanes[lane].key_count;
    }
    track->form = KNTI_TRACK_MERGED;
    track->timeline = merge_timelines(clip, source, records);
    if (!track->timeline)
        return KNT_NO_MEMORY;

    // Sampling reads the record after each one, so a spare follows the last.
    size_t record_floats = source->cubic ? KNTI_CUBIC_KEY_FLOATS : KNTI_KEY_FLOATS;
    size_t merged = track->timeline->count;
    size_t record_rows = source->cubic ? records + 1 : records / 2 + 1;
    size_t page_rows = merged / KNTI_PAGE_KEYS + 1;
    float *keys = allocate_track(clip, track, (uint64_t)record_rows + page_rows + merged / sizeof(float) + 1);
    if (!keys)
        return KNT_NO_MEMORY;
    uint32_t *pages = (uint32_t *)(keys + record_rows * KNTI_LANES);
    uint8_t *offsets = (uint8_t *)(pages + page_rows * KNTI_LANES);
    track->pages = pages;
    track->offsets = offsets;
    index_merged_keys(source, firsts, merged, pages, offsets);
    for (size_t lane = 0; lane < KNTI_LANES; lane++) {
        float sign = 1;
        for (size_t key = 0; key < source->lanes[lane].key_count; key++)
            prepare_key(source, lane, key, &sign, keys + (firsts[lane] + key) * record_floats);
    }
    return KNT_OK;
}

static bool channels_keep_step(const knt_channel *a, const knt_channel *b) {
    return a->curve == b->curve && a->key_count == b->key_count &&
           memcmp(a->times, b->times, a->key_count * sizeof(float)) == 0;
}

static knt_status add_track(knt_clip *clip, const track_source *source, knti_track track) {
    const knt_channel *leader = NULL;
    size_t moving = 0;
    bool in_step = true;
    for (size_t lane = 0; lane < KNTI_LANES; lane++) {
        const knt_channel *channel = &source->lanes[lane];
        if (channel->key_count > 0)
            track.lanes |= (uint16_t)(1u << lane);
        if (channel->key_count > 1) {
            leader = leader ? leader : channel;
            in_step = in_step && channels_keep_step(leader, channel);
            moving++;
        }
    }
    if (track.lanes == 0)
        return KNT_OK;
    knti_track *added = &clip->tracks[clip->track_count++];
    track.curve = source->cubic ? KNTI_TRACK_SPLINES : KNTI_TRACK_LINES;
    *added = track;
    if (moving == 0 || (in_step && moving >= TRACK_LEAST_SHARING_LANES))
        return build_shared_track(clip, source, leader, added);
    return build_merged_track(clip, source, added);
}

knt_status knti_clip_add_tracks(knt_clip *clip, const knt_channel *const channels[KNTI_LANES], uint32_t block,
                                knt_channel_path path) {
    static const uint8_t first_rows[] = {KNTI_ROW_POSITION, KNTI_ROW_ROTATION, KNTI_ROW_SCALE};
    const knti_track blank = {.block = block, .row = first_rows[path]};
    size_t width = knti_part_width(blank.row);
    track_source plain = {.width = width};
    track_source cubic = {.width = width, .cubic = true};
    for (size_t lane = 0; lane < KNTI_LANES; lane++) {
        if (!channels[lane])
            continue;
        knt_channel channel = *channels[lane];
        if (channel_is_constant(&channel, width))
            channel.key_count = 1;
        (channel.curve == KNT_CURVE_CUBIC && channel.key_count > 1 ? &cubic : &plain)->lanes[lane] = channel;
    }
    knt_status status = add_track(clip, &plain, blank);
    return status == KNT_OK ? add_track(clip, &cubic, blank) : status;
}
