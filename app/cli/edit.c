// kinetree edit: applies operations to a file in order, and saves the result.
#include <stdlib.h>
#include <string.h>

#include "edit_steps.h"
#include "input.h"
#include "output.h"

typedef struct session {
    const char *path;
    knt_gltf_desc load;
    knt_gltf *asset;
    knt_gltf_editor *editor;
    knt_keep keep;
} session;

static void print_note(void *user, const char *message) {
    const session *s = user;
    cli_warn(s->path, NULL, "%s", message);
}

static knt_status find_parent(const session *s, const char *text, uint32_t *out, knt_gltf_error *error) {
    *out = KNT_GLTF_NONE;
    return strcmp(text, "/") == 0 ? KNT_OK : knt_gltf_editor_find(s->editor, text, out, error);
}

static knt_status edit_node(const session *s, const cli_step *step, knt_gltf_error *error) {
    uint32_t node = 0;
    uint32_t parent = 0;
    knt_status status = knt_gltf_editor_find(s->editor, step->values[0], &node, error);
    if (status != KNT_OK)
        return status;
    knt_dvec3 v = step->numbers;
    knt_vec3 scale = {(float)v.x, (float)v.y, (float)v.z};
    switch (step->operation) {
    case CLI_SET_POSITION:
        return knt_gltf_editor_set_local_position(s->editor, node, v, error);
    case CLI_SET_WORLD_POSITION:
        return knt_gltf_editor_set_world_position(s->editor, node, v, error);
    case CLI_SET_ROTATION:
        return knt_gltf_editor_set_local_rotation(s->editor, node, cli_rotation_from_degrees(v), error);
    case CLI_SET_WORLD_ROTATION:
        return knt_gltf_editor_set_world_rotation(s->editor, node, cli_rotation_from_degrees(v), error);
    case CLI_SET_SCALE:
        return knt_gltf_editor_set_local_scale(s->editor, node, scale, error);
    case CLI_SET_WORLD_SCALE:
        return knt_gltf_editor_set_world_scale(s->editor, node, scale, error);
    case CLI_RENAME:
        return knt_gltf_editor_set_name(s->editor, node, step->values[1], error);
    default:
        status = find_parent(s, step->values[1], &parent, error);
        return status == KNT_OK ? knt_gltf_editor_reparent(s->editor, node, parent, s->keep, error) : status;
    }
}

static int attach(const session *s, cli_step *step) {
    knt_gltf_error error;
    uint32_t parent = 0;
    if (find_parent(s, step->values[1], &parent, &error) != KNT_OK)
        return cli_fail_with(s->path, &error);
    int status = cli_load(step->values[0], &s->load, &step->item);
    if (status != CLI_DONE)
        return status;
    knt_status attached = knt_gltf_editor_attach(s->editor, step->item, parent, &step->attach, NULL, &error);
    if (attached == KNT_UNSUPPORTED)
        return cli_fail(step->values[0], error.place, "%s (--drop-unknown)", error.cause);
    // An error with a place is about the parent.
    return attached == KNT_OK ? CLI_DONE : cli_fail_with(*error.place ? s->path : step->values[0], &error);
}

static int run_step(const session *s, cli_step *step) {
    knt_gltf_error error;
    knt_status status;
    uint32_t clip = 0;
    if (step->operation == CLI_ATTACH)
        return attach(s, step);
    if (step->operation == CLI_SCALE)
        status = knt_gltf_editor_scale(s->editor, (float)step->numbers.x, &error);
    else if (step->operation != CLI_FREEZE)
        status = edit_node(s, step, &error);
    else if (cli_find_clip(s->path, s->asset, step->values[0], &clip) == CLI_DONE)
        status = knt_gltf_editor_freeze(s->editor, clip, (float)step->numbers.x, &error);
    else
        return CLI_FAILED;
    return status == KNT_OK ? CLI_DONE : cli_fail_with(s->path, &error);
}

static int run_steps(const cli_arguments *arguments, session *s, cli_step *steps, size_t count) {
    int status = cli_load_desc(arguments, &s->load);
    // A save reads an image again only if it has to pack it.
    s->load.skip_images = true;
    if (status == CLI_DONE)
        status = cli_load(s->path, &s->load, &s->asset);
    if (status != CLI_DONE)
        return status;
    knt_gltf_error error;
    knt_gltf_editor_desc desc = {.on_note = print_note, .user = s};
    if (knt_gltf_editor_create(s->asset, &desc, &s->editor, &error) != KNT_OK)
        return cli_fail_with(s->path, &error);
    for (size_t i = 0; i < count && status == CLI_DONE; i++)
        status = run_step(s, &steps[i]);
    const char *output = cli_value(arguments, "--output");
    knt_gltf_save_desc save = {.embed = cli_has(arguments, "--embed")};
    if (status == CLI_DONE && knt_gltf_editor_save(s->editor, output, &save, &error) != KNT_OK)
        return cli_fail_with(output, &error);
    return status;
}

// Other endings stay free, since formats such as VRM are glTF under another name.
static bool names_other_format(const char *path) {
    static const char *const endings[] = {".3ds", ".blend", ".dae", ".fbx",  ".obj",  ".ply",
                                          ".png", ".stl",   ".usd", ".usda", ".usdc", ".usdz"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (cli_has_ending(path, endings[i]))
            return true;
    return false;
}

static int run_edit(const cli_arguments *arguments) {
    const char *output = cli_value(arguments, "--output");
    if (!output || !*output)
        return cli_bad_usage(arguments->command, "edit needs -o OUT, the file to write");
    if (names_other_format(output))
        return cli_bad_usage(arguments->command, "edit writes only .gltf and .glb, not \"%s\"", output);
    cli_step *steps = calloc(arguments->given_count, sizeof *steps);
    if (!steps)
        return cli_fail(arguments->operand, NULL, "%s", knt_status_text(KNT_NO_MEMORY));
    size_t count = 0;
    session s = {.path = arguments->operand};
    s.keep = cli_has(arguments, "--keep-local") ? KNT_KEEP_LOCAL : KNT_KEEP_WORLD;
    int status =
        cli_parse_steps(arguments, steps, &count) ? run_steps(arguments, &s, steps, count) : CLI_BAD_USAGE;
    knt_gltf_editor_destroy(s.editor);
    for (size_t i = 0; i < count; i++)
        knt_gltf_destroy(steps[i].item);
    knt_gltf_destroy(s.asset);
    free(steps);
    return status;
}

const cli_command cli_edit_command = {
    .name = "edit",
    .operand = "FILE",
    .summary = "move, set, resize, attach or freeze nodes, and save the result",
    .details = "Operations apply in order. With none, the file is only converted.\n"
               "A NODE is a name, a path a/b/c or @INDEX; / as PARENT is the top level.\n",
    .options = cli_edit_options,
    .run = run_edit,
};
