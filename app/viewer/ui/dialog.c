#include "input/action.h"
#include "ui/panels.h"

#include <math.h>
#include <stdio.h>

static const float WIDTH = 460, HEIGHT = 132, BUTTON_WIDTH = 118, LINE_HEIGHT = 17;

void panels_draw_dialog(viewer *v) {
    static const char *const titles[] = {[DIALOG_UNSAVED] = "Unsaved edits",
                                         [DIALOG_SAVE_AS] = "Save as",
                                         [DIALOG_REPLACE] = "Replace this file?"};
    if (v->dialog == DIALOG_NONE) {
        return;
    }
    rect window = {0, 0, v->size.x, v->size.y};
    rect area = rect_inset(window, roundf((window.width - WIDTH) / 2), roundf((window.height - HEIGHT) / 2));
    ui_add_spot(&v->ui, SPOT_PANEL, 0, window);
    canvas_box(v->ui.canvas, window, 0, 0x00000090U);
    canvas_box(v->ui.canvas, area, 8, PAINT_WELL);
    ui_panel(&v->ui, area, titles[v->dialog], v->dialog == DIALOG_SAVE_AS ? ".gltf or .glb" : "");

    rect line = {area.x + UI_PADDING, area.y + LAYOUT_HEADING + 8, area.width - 2 * UI_PADDING, 26};
    if (v->dialog == DIALOG_SAVE_AS) {
        ui_text_box(&v->ui, line, v->typing.text, v->typing.untouched);
    } else if (v->dialog == DIALOG_REPLACE) {
        ui_label(&v->ui, line, PAINT_QUIET, ALIGN_LEFT, v->typing.text);
    } else {
        char text[256];
        (void)snprintf(text, sizeof text, "Save the edits to %.200s first?", document_name(&v->document));
        ui_label(&v->ui, line, PAINT_QUIET, ALIGN_LEFT, text);
    }

    rect button = {rect_right(line) - BUTTON_WIDTH, rect_bottom(area) - UI_PADDING - 28, BUTTON_WIDTH, 28};
    ui_button(&v->ui, button, v->dialog == DIALOG_REPLACE ? "Replace (Enter)" : "Save (Enter)",
              ACTION_CONFIRM, BUTTON_ON);
    button.x -= BUTTON_WIDTH + 6;
    ui_button(&v->ui, button, "Cancel (Esc)", ACTION_CANCEL, BUTTON_PLAIN);
    if (v->dialog == DIALOG_UNSAVED) {
        button.x = line.x;
        ui_button(&v->ui, button, "Don't save (N)", ACTION_DISCARD, BUTTON_PLAIN);
    }
}

void panels_draw_notice(viewer *v) {
    if (v->notice.seconds_left <= 0) {
        return;
    }
    canvas *c = v->ui.canvas;
    const char *text = v->notice.message.text;
    rect stage = v->layout.stage;
    float width = fminf(ceilf(canvas_text_width(c, TEXT_BODY, text)), stage.width - 4 * UI_PADDING);
    rect line = {roundf(rect_centre(stage).x - width / 2), stage.y + 46, width, LINE_HEIGHT};
    text_style style = {TEXT_BODY, 0, ALIGN_LEFT};
    rect area = line;
    area.height *= (float)canvas_paragraph(c, line, style, text);
    canvas_box(c, rect_inset(area, -UI_PADDING, -8), 7, v->notice.bad ? 0x9C2C34F8U : 0x27407AF8U);
    style.color = 0xFFFFFFFFU;
    canvas_paragraph(c, line, style, text);
}
