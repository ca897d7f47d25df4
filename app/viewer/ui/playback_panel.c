#include "input/action.h"
#include "ui/panels.h"

#include <math.h>
#include <stdio.h>

static const double DEMO_SPAN = 60;

double panels_time_span(const document *d) {
    return d->run.demo ? DEMO_SPAN : document_clip(d) ? knt_clip_duration(document_clip(d)) : 0;
}

// Row 0 is the rest pose.
static void draw_clip(viewer *v, size_t row, rect area, rect list) {
    const document *d = &v->document;
    const knt_clip *clip = row > 0 ? d->model.asset->clips[row - 1] : NULL;
    ui_row(&v->ui, (spot){SPOT_CLIP, row, area}, list, clip == document_clip(d));
    rect line = rect_inset(area, UI_PADDING, 0);
    char text[32] = "Rest pose";
    if (clip) {
        (void)snprintf(text, sizeof text, "%.4g s", round(100.0 * knt_clip_duration(clip)) / 100);
        ui_label(&v->ui, line, clip == document_clip(d) ? PAINT_TEXT : PAINT_FAINT, ALIGN_RIGHT, text);
        line.width -= canvas_text_width(v->ui.canvas, TEXT_BODY, text) + 6;
        (void)snprintf(text, sizeof text, "Clip %zu", row - 1);
    }
    ui_label(&v->ui, line, PAINT_TEXT, ALIGN_LEFT, clip && *knt_clip_name(clip) ? knt_clip_name(clip) : text);
}

void panels_draw_clips(viewer *v) {
    size_t count = document_clip_count(&v->document);
    if (count == 0) {
        return;
    }
    rect area = v->layout.clips;
    rect list = {area.x, area.y + LAYOUT_HEADING, area.width, area.height - LAYOUT_HEADING - 6};
    double page = list.height / LAYOUT_ROW;
    char note[32];
    (void)snprintf(note, sizeof note, "%zu", count);
    ui_panel(&v->ui, area, "Clips", note);
    v->clip_scroll = fmax(fmin(v->clip_scroll, (double)count + 1 - page), 0);
    canvas_clip(v->ui.canvas, &list);
    for (size_t row = (size_t)v->clip_scroll; row <= count && (double)row < v->clip_scroll + page; row++) {
        float y = list.y + (float)round(((double)row - v->clip_scroll) * LAYOUT_ROW);
        draw_clip(v, row, (rect){list.x, y, list.width, LAYOUT_ROW}, list);
    }
    canvas_clip(v->ui.canvas, NULL);
}

static void draw_play_button(viewer *v, rect area) {
    canvas *c = v->ui.canvas;
    knt_vec2 at = rect_centre(area);
    ui_button(&v->ui, area, "", ACTION_PLAY, BUTTON_PLAIN);
    if (v->document.playing) {
        canvas_box(c, (rect){at.x - 5, at.y - 6, 3, 12}, 1, PAINT_TEXT);
        canvas_box(c, (rect){at.x + 2, at.y - 6, 3, 12}, 1, PAINT_TEXT);
    } else {
        canvas_text(c, area, (text_style){TEXT_LARGE, PAINT_TEXT, ALIGN_CENTRE}, "\xe2\x96\xb6");
    }
}

void panels_draw_timeline(viewer *v) {
    const document *d = &v->document;
    if (!d->run.demo && document_clip_count(d) == 0) {
        return;
    }
    canvas *c = v->ui.canvas;
    rect area = v->layout.timeline;
    ui_panel(&v->ui, area, NULL, NULL);
    draw_play_button(v, (rect){area.x + 7, area.y + 7, 36, area.height - 14});

    char text[32];
    (void)snprintf(text, sizeof text, "%.2f s", d->time);
    ui_label(&v->ui, rect_inset(area, UI_PADDING, 0), PAINT_QUIET, ALIGN_RIGHT, text);
    rect slider = {area.x + 60, area.y, area.width - 60 - 84, area.height};
    rect groove = rect_inset(slider, 0, area.height / 2 - 2);
    canvas_box(c, groove, 2, 0x343B4EFFU);
    double span = panels_time_span(d);
    if (span > 0) {
        bool hovered = ui_add_spot(&v->ui, SPOT_SLIDER, 0, slider);
        groove.width *= (float)(d->run.demo ? d->time / span - floor(d->time / span) : d->time / span);
        canvas_box(c, groove, 2, PAINT_ACCENT);
        canvas_dot(c, (knt_vec2){rect_right(groove), rect_centre(groove).y}, hovered ? 7 : 6, PAINT_TEXT);
    }
}
