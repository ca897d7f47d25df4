#include "ui/layout.h"

#include <math.h>

static const float BAR_HEIGHT = 40, RIGHT_WIDTH = 292, PROPERTIES_HEIGHT = 300, TIMELINE_HEIGHT = 42;

layout layout_compute(knt_vec2 size, bool panels, size_t clip_count) {
    if (!panels) {
        return (layout){.stage = {0, 0, size.x, size.y}};
    }
    float left_width = roundf(knt_clamp(0.19F * size.x, 200, 340));
    layout l = {.bar = {0, 0, size.x, BAR_HEIGHT}};
    rect inside = rect_inset((rect){0, BAR_HEIGHT, size.x, size.y - BAR_HEIGHT}, LAYOUT_GAP, LAYOUT_GAP);
    float clips_height =
        fminf(LAYOUT_HEADING + LAYOUT_ROW * (float)(clip_count + 1) + 6, inside.height * 0.4F);
    if (clip_count > 0) {
        l.clips = (rect){inside.x, rect_bottom(inside) - clips_height, left_width, clips_height};
    }
    l.hierarchy =
        (rect){inside.x, inside.y, left_width, inside.height - (clip_count ? clips_height + LAYOUT_GAP : 0)};
    l.rows = (rect){inside.x, inside.y + LAYOUT_HEADING, left_width, l.hierarchy.height - LAYOUT_HEADING - 6};
    l.properties = (rect){rect_right(inside) - RIGHT_WIDTH, inside.y, RIGHT_WIDTH, PROPERTIES_HEIGHT};
    l.keys = (rect){l.properties.x, rect_bottom(l.properties) + LAYOUT_GAP, RIGHT_WIDTH,
                    inside.height - PROPERTIES_HEIGHT - LAYOUT_GAP};
    float left = rect_right(l.hierarchy) + LAYOUT_GAP;
    float width = l.properties.x - LAYOUT_GAP - left;
    l.timeline = (rect){left, rect_bottom(inside) - TIMELINE_HEIGHT, width, TIMELINE_HEIGHT};
    l.stage = (rect){left, inside.y, width, inside.height - TIMELINE_HEIGHT};
    return l;
}
