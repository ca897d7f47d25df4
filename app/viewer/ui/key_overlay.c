#include "ui/panels.h"

#include <math.h>

static const float LINE_HEIGHT = 21;

static const key_help COMMON[] = {
    {"Arrows", "move the view"}, {"Space", "play, pause"}, {"H", "all keys"}, {"Esc", "quit"}, {NULL, NULL}};

static const key_help LOOKING[] = {{"Drag, arrows", "turn the view"},
                                   {"Right drag", "pan; also Shift+drag"},
                                   {"Wheel", "zoom"},
                                   {"F", "frame the selection, or all"},
                                   {"Home", "back to the first view"},
                                   {"G", "grid"},
                                   {"Z", "wireframe"},
                                   {"B", "bones"},
                                   {"L", "parent links"},
                                   {"X", "local axes"},
                                   {"Tab", "panels"},
                                   {"Space", "play, pause"},
                                   {NULL, NULL}};

static const key_help EDITING[] = {{"Click", "select"},
                                   {"Click a number", "type it"},
                                   {"Drag a number", "change it; Shift for less"},
                                   {"Drag a row", "reparent, keeping world"},
                                   {"Shift+fold", "fold a whole branch"},
                                   {"Ctrl+Z", "undo"},
                                   {"Ctrl+Y", "redo"},
                                   {"Ctrl+S", "save"},
                                   {"Ctrl+Shift+S", "save as"},
                                   {"1 to 5", "demos"},
                                   {"Drop a file", "open it"},
                                   {"Esc", "close this, or quit"},
                                   {NULL, NULL}};

static float list_height(const key_help *keys) {
    size_t count = 0;
    while (keys[count].keys) {
        count++;
    }
    return LINE_HEIGHT * (float)count;
}

// Draws as many lines as fit, and takes them off the top of `room`.
static void draw_list(viewer *v, rect *room, float key_width, const key_help *keys, paint color) {
    canvas *c = v->ui.canvas;
    for (; keys->keys && room->height >= LINE_HEIGHT; keys++) {
        rect cap = {room->x, room->y + 1, roundf(canvas_text_width(c, TEXT_SMALL, keys->keys)) + 12,
                    LINE_HEIGHT - 3};
        canvas_box(c, cap, 4, 0xFFFFFF14U);
        canvas_text(c, cap, (text_style){TEXT_SMALL, color, ALIGN_CENTRE}, keys->keys);
        rect effect = {room->x + key_width, cap.y, room->width - key_width, cap.height};
        ui_label(&v->ui, effect, PAINT_QUIET, ALIGN_LEFT, keys->effect);
        room->y += LINE_HEIGHT;
        room->height -= LINE_HEIGHT;
    }
}

void panels_draw_keys(viewer *v) {
    static const key_help none[] = {{NULL, NULL}};
    const key_help *own = v->document.run.demo ? v->document.run.demo->keys : none;
    rect area = v->layout.keys;
    float height = fminf(list_height(own) + list_height(COMMON) + 2 * LAYOUT_GAP, area.height);
    area = (rect){area.x, rect_bottom(area) - height, area.width, height};
    ui_panel(&v->ui, area, NULL, NULL);
    rect room = rect_inset(area, UI_PADDING, LAYOUT_GAP - 0.5F);
    draw_list(v, &room, 68, own, PAINT_WARM);
    draw_list(v, &room, 68, COMMON, PAINT_TEXT);
}

void panels_draw_help(viewer *v) {
    if (!v->help) {
        return;
    }
    const float column = 300;
    knt_vec2 size = {2 * column + 2 * UI_PADDING, LAYOUT_HEADING + list_height(LOOKING) + UI_PADDING};
    rect area = {roundf((v->size.x - size.x) / 2), roundf((v->size.y - size.y) / 2), size.x, size.y};
    canvas_box(v->ui.canvas, area, 8, PAINT_WELL);
    ui_panel(&v->ui, area, "Keys", "H closes this");
    rect left = {area.x + UI_PADDING, area.y + LAYOUT_HEADING, column, size.y};
    rect right = {left.x + column, left.y, column, size.y};
    draw_list(v, &left, 100, LOOKING, PAINT_TEXT);
    draw_list(v, &right, 112, EDITING, PAINT_TEXT);
}
