#include "edit_steps.h"

#include <math.h>
#include <string.h>

#include "input.h"
#include "output.h"

// The options that follow the operations, and describe the --attach before them.
enum {
    OFFSET = CLI_ATTACH + 1,
    OFFSET_ROTATION,
    SOCKET,
    KEEP_SIZE,
    DROP_UNKNOWN
};

const cli_option cli_edit_options[] = {
    [CLI_REPARENT] = {"--reparent", "NODE PARENT", "move a node under another, keeping its world transform",
                      NULL},
    [CLI_SET_POSITION] = {"--set-position", "NODE X,Y,Z", "set a local position", NULL},
    [CLI_SET_WORLD_POSITION] = {"--set-world-position", "NODE X,Y,Z", "set a world position", NULL},
    [CLI_SET_ROTATION] = {"--set-rotation", "NODE X,Y,Z", "set a local rotation, in degrees (order YXZ)",
                          NULL},
    [CLI_SET_WORLD_ROTATION] = {"--set-world-rotation", "NODE X,Y,Z", "set a world rotation", NULL},
    [CLI_SET_SCALE] = {"--set-scale", "NODE X,Y,Z", "set a local scale; one number does for all three", NULL},
    [CLI_SET_WORLD_SCALE] = {"--set-world-scale", "NODE X,Y,Z", "set a world scale", NULL},
    [CLI_RENAME] = {"--rename", "NODE NAME", "rename a node", NULL},
    [CLI_SCALE] = {"--scale", "FACTOR", "resize the whole model, with its skins and clips", NULL},
    [CLI_FREEZE] = {"--freeze", "CLIP SECONDS", "make a clip's pose at that time the rest pose", NULL},
    [CLI_ATTACH] = {"--attach", "FILE PARENT", "add another file's scene under a new socket node", NULL},
    [OFFSET] = {"--offset", "X,Y,Z", "after --attach: the socket's position under PARENT", NULL},
    [OFFSET_ROTATION] = {"--offset-rotation", "X,Y,Z", "after --attach: the socket's rotation, in degrees",
                         NULL},
    [SOCKET] = {"--socket", "NAME", "after --attach: the socket's name (default: socket)", NULL},
    [KEEP_SIZE] = {"--keep-size", NULL, "after --attach: cancel the scale of PARENT", NULL},
    [DROP_UNKNOWN] = {"--drop-unknown", NULL, "after --attach: leave out the item's unknown extensions",
                      NULL},
    {"--keep-local", NULL, "make every --reparent keep the local transform instead", NULL},
    {"--output", "OUT", "the .gltf or .glb to write, which may be FILE (required)", "-o"},
    {"--embed", NULL, "put buffers and images inside a .gltf too", NULL},
    CLI_LOAD_OPTIONS,
    {0},
};

knt_quat cli_rotation_from_degrees(knt_dvec3 degrees) {
    // Whole turns come off before the angles are rounded to floats.
    knt_vec3 radians = {knt_radians((float)remainder(degrees.x, 360)),
                        knt_radians((float)remainder(degrees.y, 360)),
                        knt_radians((float)remainder(degrees.z, 360))};
    return knt_quat_from_euler(radians, KNT_EULER_YXZ);
}

static bool parse_vector(const cli_arguments *arguments, const char *name, const char *text, bool may_be_one,
                         knt_dvec3 *out) {
    double *parts[] = {&out->x, &out->y, &out->z};
    bool is_one = may_be_one && !strchr(text, ',');
    const char *rest = text;
    for (size_t i = 0; i < 3; i++) {
        char number[80] = "";
        size_t length = strcspn(rest, ",");
        if (length >= sizeof number || (!is_one && (rest[length] == ',') != (i < 2))) {
            cli_bad_usage(arguments->command, "%s takes three numbers such as 1,0,2.5, not \"%s\"", name,
                          text);
            return false;
        }
        memcpy(number, rest, length);
        if (!cli_parse_number(arguments, name, number, parts[i]))
            return false;
        rest += is_one ? 0 : length + 1;
    }
    return true;
}

static bool parse_operation(const cli_arguments *arguments, const char *name, cli_step *step) {
    switch (step->operation) {
    case CLI_REPARENT:
    case CLI_RENAME:
        return true;
    case CLI_ATTACH:
        step->attach.name = "socket";
        return true;
    case CLI_FREEZE:
        return cli_parse_number(arguments, name, step->values[1], &step->numbers.x);
    case CLI_SCALE:
        if (!cli_parse_number(arguments, name, step->values[0], &step->numbers.x))
            return false;
        if (step->numbers.x <= 0)
            cli_bad_usage(arguments->command, "--scale takes a factor above zero, not %s", step->values[0]);
        return step->numbers.x > 0;
    default:
        return parse_vector(arguments, name, step->values[1], step->operation >= CLI_SET_SCALE,
                            &step->numbers);
    }
}

static bool parse_attach_option(const cli_arguments *arguments, const cli_given *given,
                                knt_gltf_attach_desc *desc) {
    ptrdiff_t option = given->option - cli_edit_options;
    knt_dvec3 v = {0, 0, 0};
    if (option <= OFFSET_ROTATION &&
        !parse_vector(arguments, given->option->name, given->values[0], false, &v))
        return false;
    if (option == OFFSET)
        desc->position = (knt_vec3){(float)v.x, (float)v.y, (float)v.z};
    else if (option == OFFSET_ROTATION)
        desc->rotation = cli_rotation_from_degrees(v);
    else if (option == SOCKET)
        desc->name = given->values[0];
    else if (option == KEEP_SIZE)
        desc->keep_size = true;
    else
        desc->drop_unknown_extensions = true;
    return true;
}

bool cli_parse_steps(const cli_arguments *arguments, cli_step *steps, size_t *count) {
    cli_step *step = NULL;
    bool is_good = true;
    for (size_t i = 0; i < arguments->given_count && is_good; i++) {
        const cli_given *given = &arguments->given[i];
        ptrdiff_t option = given->option - cli_edit_options;
        if (option <= CLI_ATTACH) {
            step = &steps[(*count)++];
            step->operation = (cli_operation)option;
            step->values = given->values;
            is_good = parse_operation(arguments, given->option->name, step);
        } else if (option <= DROP_UNKNOWN && step && step->operation == CLI_ATTACH) {
            is_good = parse_attach_option(arguments, given, &step->attach);
        } else if (option <= DROP_UNKNOWN) {
            cli_bad_usage(arguments->command, "%s must follow an --attach", given->option->name);
            is_good = false;
        }
    }
    return is_good;
}
