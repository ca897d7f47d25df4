// Edits of the selection, with their outcome told to the user.
#ifndef VIEWER_INPUT_EDITING_H
#define VIEWER_INPUT_EDITING_H

#include "viewer.h"

void editing_begin_typing(viewer *v, size_t field);

/// Applies the typed number, if there is one. Returns false, and goes on typing, if it is refused.
bool editing_commit_typing(viewer *v);

/// Dragging the field that the gesture began on, by `points` to the right. It is one step of undo.
void editing_begin_drag(viewer *v);
void editing_drag(viewer *v, float points);

void editing_reparent(viewer *v, knt_node node, knt_node parent);
void editing_undo(viewer *v);
void editing_redo(viewer *v);

#endif
