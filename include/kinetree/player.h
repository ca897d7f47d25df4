/// @file
/// A player: a clock, a current clip and cross-fades, for one character.
#ifndef KINETREE_PLAYER_H
#define KINETREE_PLAYER_H

#include <kinetree/clip.h>

KNT_BEGIN_DECLS

/// Plays one clip at a time and fades between them. Only knt_player_create allocates.
typedef struct knt_player knt_player;

/// How a clip starts.
typedef struct knt_play_desc {
    knt_wrap wrap; ///< Default: stop at the end.
    float fade;    ///< Seconds of cross-fade from what was playing. 0: a cut.
    float start;   ///< The time in the clip to start from.
    void *reserved[4];
} knt_play_desc;

/// Makes a player that shows the rest pose and has a speed of 1, from the skeleton's allocator.
KNT_API knt_status knt_player_create(const knt_skeleton *skeleton, knt_player **out);

/// NULL is allowed.
KNT_API void knt_player_destroy(knt_player *player);

/// Starts `clip`, or with NULL returns to rest. The old clip keeps moving while it fades out, and must
/// live until then. A fade that interrupts another starts from the pose of that moment, so nothing jumps.
KNT_API knt_status knt_player_play(knt_player *player, const knt_clip *clip, const knt_play_desc *desc);

/// Sets the clip seconds that pass in one second: negative plays backward, 0 pauses. Fades ignore it.
KNT_API knt_status knt_player_set_speed(knt_player *player, float speed);

/// Jumps to `time` in the current clip, clamped or looped as the clip was started.
KNT_API knt_status knt_player_seek(knt_player *player, float time);

/// Lets `seconds` (zero or more) pass.
KNT_API knt_status knt_player_advance(knt_player *player, float seconds);

/// The pose at the present time, sampled when first asked for. It belongs to the player, and holds until
/// the player next changes.
KNT_API const knt_pose *knt_player_pose(knt_player *player);

/// The clip last started, or NULL.
KNT_API const knt_clip *knt_player_clip(const knt_player *player);

/// The time within the current clip, in seconds.
KNT_API float knt_player_time(const knt_player *player);

/// The speed last set.
KNT_API float knt_player_speed(const knt_player *player);

/// Whether a cross-fade is under way.
KNT_API bool knt_player_is_fading(const knt_player *player);

/// Whether there is no clip, or a clamped one has reached the end that it was moving towards.
KNT_API bool knt_player_is_finished(const knt_player *player);

KNT_END_DECLS

#endif
