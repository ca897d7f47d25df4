#include "ui/panels.h"

#include "input/action.h"

#include <stdio.h>

static const float BUTTON_HEIGHT = 26, BUTTON_GAP = 4;

typedef struct toolbar {
    viewer *viewer;
    float x;
    float direction; // 1 adds buttons rightwards from `x`, -1 leftwards
} toolbar;

static void add_button(toolbar *bar, const char *label, action which, button_state state) {
    viewer *v = bar->viewer;
    float padding = v->size.x < 1100 ? 10 : 20;
    float width = (float)(int)canvas_text_width(v->ui.canvas, TEXT_BODY, label) + padding;
    rect area = {bar->x - (bar->direction < 0 ? width : 0), (v->layout.bar.height - BUTTON_HEIGHT) / 2, width,
                 BUTTON_HEIGHT};
    ui_button(&v->ui, area, label, which, state);
    bar->x += bar->direction * (width + BUTTON_GAP);
}

// A parent with two children.
static void draw_emblem(canvas *c, knt_vec2 at) {
    knt_vec2 parent = {at.x, at.y - 6};
    for (int side = -1; side <= 1; side += 2) {
        knt_vec2 child = {at.x + 7 * (float)side, at.y + 6};
        canvas_line(c, parent, child, 1.5F, 1.5F, PAINT_QUIET);
        canvas_dot(c, child, 3, PAINT_ACCENT);
    }
    canvas_dot(c, parent, 4, PAINT_WARM);
}

static void draw_bar(viewer *v) {
    static const char *const switches[] = {"Grid", "Wire", "Bones", "Links", "Axes"};
    const document *d = &v->document;
    canvas *c = v->ui.canvas;
    rect area = v->layout.bar;
    ui_add_spot(&v->ui, SPOT_PANEL, 0, area);
    canvas_box(c, area, 0, PAINT_PANEL);
    canvas_box(c, (rect){0, area.height, area.width, 1}, 0, PAINT_EDGE);
    draw_emblem(c, (knt_vec2){24, area.height / 2});
    canvas_text(c, (rect){42, 0, 80, area.height}, (text_style){TEXT_LARGE, PAINT_TEXT, ALIGN_LEFT},
                "Kinetree");

    toolbar left = {v, 122, 1};
    for (int i = 0; i < DEMO_COUNT; i++) {
        char label[32];
        (void)snprintf(label, sizeof label, "%d %s", i + 1, demos[i]->name);
        add_button(&left, label, (action)(ACTION_DEMO + i),
                   d->run.demo == demos[i] ? BUTTON_ON : BUTTON_PLAIN);
    }
    toolbar right = {v, area.width - LAYOUT_GAP, -1};
    add_button(&right, "Save", ACTION_SAVE, document_is_unsaved(d) ? BUTTON_ON : BUTTON_PLAIN);
    add_button(&right, "Redo", ACTION_REDO,
               d->history.applied < d->history.count ? BUTTON_PLAIN : BUTTON_DIMMED);
    add_button(&right, "Undo", ACTION_UNDO, d->history.applied > 0 ? BUTTON_PLAIN : BUTTON_DIMMED);
    right.x -= 14;
    for (action which = ACTION_AXES; which >= ACTION_GRID; which--) {
        add_button(&right, switches[which - ACTION_GRID], which,
                   v->framing.show & action_show_flag(which) ? BUTTON_ON : BUTTON_PLAIN);
    }
}

static void draw_times(viewer *v) {
    char text[96];
    (void)snprintf(text, sizeof text, "frame %.1f ms    update %.3f ms", 1000 * v->frame_seconds,
                   1000 * v->update_seconds);
    rect area = {v->layout.stage.x + 4, v->layout.stage.y + 2,
                 canvas_text_width(v->ui.canvas, TEXT_BODY, text) + 20, 24};
    canvas_box(v->ui.canvas, area, 12, 0x0C0F16A0U);
    ui_label(&v->ui, area, PAINT_QUIET, ALIGN_CENTRE, text);
}

void panels_draw(viewer *v) {
    draw_times(v);
    if (v->panels) {
        draw_bar(v);
        panels_draw_timeline(v);
        panels_draw_clips(v);
        panels_draw_properties(v);
        panels_draw_keys(v);
        panels_draw_hierarchy(v);
    }
    panels_draw_help(v);
    panels_draw_dialog(v);
    panels_draw_notice(v);
}
