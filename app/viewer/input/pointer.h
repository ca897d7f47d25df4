// The pointer: clicks, drags and the wheel, over the scene and over the panels.
#ifndef VIEWER_INPUT_POINTER_H
#define VIEWER_INPUT_POINTER_H

#include "viewer.h"

void pointer_handle(viewer *v, const event *e);

/// Scrolls the hierarchy while a node is dragged past either end of it.
void pointer_advance(viewer *v, float seconds);

/// Whether a row of the hierarchy is being dragged.
bool pointer_is_carrying(const viewer *v);

/// The parent that the dragged row would get if it were dropped on `under`, or no node.
knt_node pointer_drop_target(const viewer *v, spot under);

#endif
