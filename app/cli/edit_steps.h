// The operations on the command line of `kinetree edit`.
#ifndef KINETREE_CLI_EDIT_STEPS_H
#define KINETREE_CLI_EDIT_STEPS_H

#include <kinetree/gltf_edit.h>

#include "command.h"

typedef enum cli_operation {
    CLI_REPARENT,
    CLI_SET_POSITION,
    CLI_SET_WORLD_POSITION,
    CLI_SET_ROTATION,
    CLI_SET_WORLD_ROTATION,
    CLI_SET_SCALE,
    CLI_SET_WORLD_SCALE,
    CLI_RENAME,
    CLI_SCALE,
    CLI_FREEZE,
    CLI_ATTACH
} cli_operation;

typedef struct cli_step {
    cli_operation operation;
    char *const *values;
    knt_dvec3 numbers; // A single one is in `x`.
    knt_gltf_attach_desc attach;
    knt_gltf *item; // Loaded when the step runs.
} cli_step;

// It starts with the operations, in the order of cli_operation.
extern const cli_option cli_edit_options[];

// Fills in a cleared step for each operation, or prints a usage error and returns false.
bool cli_parse_steps(const cli_arguments *arguments, cli_step *steps, size_t *count);

knt_quat cli_rotation_from_degrees(knt_dvec3 degrees);

#endif
