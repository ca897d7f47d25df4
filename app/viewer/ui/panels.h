// The panels around the scene.
#ifndef VIEWER_UI_PANELS_H
#define VIEWER_UI_PANELS_H

#include "viewer.h"

/// Draws all that is open, in order.
void panels_draw(viewer *v);

void panels_draw_hierarchy(viewer *v);
void panels_draw_properties(viewer *v);
void panels_draw_clips(viewer *v);
void panels_draw_timeline(viewer *v);
void panels_draw_keys(viewer *v);
void panels_draw_help(viewer *v);
void panels_draw_dialog(viewer *v);
void panels_draw_notice(viewer *v);

/// The thumb of the hierarchy's scroll bar.
rect panels_scroll_thumb(const viewer *v);

/// The seconds that the time slider spans.
double panels_time_span(const document *d);

#endif
