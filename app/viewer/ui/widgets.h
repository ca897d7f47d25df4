// The look of the panels, and the list of places that answer to the pointer.
//
// Drawing a widget also records it as a spot, so input finds exactly what the last frame showed.
#ifndef VIEWER_UI_WIDGETS_H
#define VIEWER_UI_WIDGETS_H

#include "gl/canvas.h"

#define PAINT_PANEL 0x171B26F0U
#define PAINT_EDGE 0xFFFFFF14U
#define PAINT_WELL 0x0C0F16FFU
#define PAINT_HOVER 0xFFFFFF16U
#define PAINT_CHOSEN 0x2F5FB8FFU
#define PAINT_ACCENT 0x6CA4FFFFU
#define PAINT_TEXT 0xE4E8F0FFU
#define PAINT_QUIET 0x9AA3B8FFU
#define PAINT_FAINT 0x646D84FFU
#define PAINT_WARM 0xFFB040FFU

enum {
    TEXT_SMALL = 11,
    TEXT_BODY = 12,
    TEXT_LARGE = 15,
    UI_PADDING = 12,
    UI_MAX_SPOTS = 1024
};

typedef enum spot_kind {
    SPOT_STAGE,     ///< No widget.
    SPOT_PANEL,     ///< Takes the pointer and does nothing.
    SPOT_BUTTON,    ///< The index is an action.
    SPOT_HIERARCHY, ///< The panel outside its rows, which stands for the top level.
    SPOT_ROW,       ///< The index is a node's number, as for the next.
    SPOT_FOLD,
    SPOT_SCROLLBAR,
    SPOT_FIELD, ///< The index is a field's.
    SPOT_CLIP,  ///< The index is 0 for the rest pose, then counts the clips.
    SPOT_SLIDER
} spot_kind;

typedef struct spot {
    spot_kind kind;
    size_t index;
    rect area;
} spot;

typedef struct ui {
    canvas *canvas;
    knt_vec2 pointer;
    spot hovered; ///< As of the last frame.
    size_t spot_count;
    spot spots[UI_MAX_SPOTS];
} ui;

/// Forgets the last frame's spots.
void ui_begin(ui *u);

/// Returns whether the pointer is over it. Later spots cover earlier ones.
bool ui_add_spot(ui *u, spot_kind kind, size_t index, rect area);

spot ui_spot_at(const ui *u, knt_vec2 point);

/// Draws a panel, with a title and a note at its top unless `title` is NULL.
void ui_panel(ui *u, rect area, const char *title, const char *note);

typedef enum button_state {
    BUTTON_PLAIN,
    BUTTON_ON,
    BUTTON_DIMMED
} button_state;

void ui_button(ui *u, rect area, const char *label, size_t action_index, button_state state);

/// A line of a list, clipped for the pointer to `list`. Returns whether the pointer is over it.
bool ui_row(ui *u, spot row, rect list, bool chosen);

/// A box with text that is being typed. While it is `untouched` it looks selected.
void ui_text_box(ui *u, rect area, const char *text, bool untouched);

void ui_label(ui *u, rect area, paint color, text_align align, const char *text);

#endif
