// What a key or a button can ask for.
#ifndef VIEWER_INPUT_ACTION_H
#define VIEWER_INPUT_ACTION_H

#include "viewer.h"

typedef enum action {
    ACTION_DEMO, ///< The first of DEMO_COUNT.
    ACTION_GRID = ACTION_DEMO + DEMO_COUNT,
    ACTION_WIREFRAME,
    ACTION_BONES,
    ACTION_LINKS,
    ACTION_AXES,
    ACTION_FRAME,
    ACTION_HOME,
    ACTION_PLAY,
    ACTION_PANELS,
    ACTION_HELP,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SAVE,
    ACTION_SAVE_AS,
    ACTION_QUIT,
    ACTION_CONFIRM,
    ACTION_DISCARD,
    ACTION_CANCEL
} action;

void action_perform(viewer *v, action which);

/// The SHOW_ flag that an action from ACTION_GRID to ACTION_AXES switches.
unsigned action_show_flag(action which);

#endif
