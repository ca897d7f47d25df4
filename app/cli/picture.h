// The options that `view`, `render` and `demo` share, and the viewer's work for those commands.
#ifndef KINETREE_CLI_PICTURE_H
#define KINETREE_CLI_PICTURE_H

#include "command.h"
#include "demo.h"

// clang-format off
#define CLI_OUTPUT_PICTURE_OPTION {"--output", "OUT.png", "the picture to write", "-o"}
#define CLI_PICTURE_OPTIONS \
    {"--size", "WxH", "the size, at most 8192 each way (default 1280x800)", NULL}, \
    {"--show", "WHAT", "add bones, links, axes or wireframe; may be repeated", NULL}
// clang-format on

typedef struct cli_picture {
    const char *output; // NULL for a window.
    int width, height;
    bool wireframe, bones, links, axes;
    double time;
} cli_picture;

// Each of these prints its own error and gives an exit status.

int cli_read_picture(const cli_arguments *arguments, cli_picture *out);

// show.c has these two, or no_viewer.c in a build without the viewer.
int cli_show_file(const cli_arguments *arguments, const cli_picture *picture);
int cli_show_demo(const demo *which, size_t figures, const cli_picture *picture);

#endif
