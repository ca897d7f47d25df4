// Keys: shortcuts, typing, and those that act for as long as they are held.
#ifndef VIEWER_INPUT_KEYBOARD_H
#define VIEWER_INPUT_KEYBOARD_H

#include "viewer.h"

void keyboard_handle(viewer *v, const event *e);
void keyboard_advance(viewer *v, float seconds);

#endif
