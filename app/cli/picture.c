#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 800,
    MAX_SIDE = 8192
};

// Reads a whole number and moves past it. 0 stands for none, or one that is too large.
static int read_side(const char **text) {
    size_t digits = strspn(*text, "0123456789");
    long side = digits > 0 ? strtol(*text, NULL, 10) : 0;
    *text += digits;
    return side <= MAX_SIDE ? (int)side : 0;
}

static bool parse_size(const char *text, cli_picture *out) {
    out->width = read_side(&text);
    if (*text != 'x' && *text != 'X')
        return false;
    text++;
    out->height = read_side(&text);
    return *text == '\0' && out->width > 0 && out->height > 0;
}

static bool parse_show(const char *text, cli_picture *out) {
    const struct {
        const char *name;
        bool *flag;
    } known[] = {
        {"wireframe", &out->wireframe}, {"bones", &out->bones}, {"links", &out->links}, {"axes", &out->axes}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcmp(text, known[i].name) == 0)
            return *known[i].flag = true;
    }
    return false;
}

int cli_read_picture(const cli_arguments *arguments, cli_picture *out) {
    *out = (cli_picture){
        .output = cli_value(arguments, "--output"), .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    const char *size = cli_value(arguments, "--size");
    if (size && !parse_size(size, out))
        return cli_bad_usage(arguments->command, "--size needs WIDTHxHEIGHT, each from 1 to %d, not \"%s\"",
                             MAX_SIDE, size);
    if (out->output && !*out->output)
        return cli_bad_usage(arguments->command, "-o needs a file name");
    for (const cli_given *given = arguments->given; given < arguments->given + arguments->given_count;
         given++) {
        if (strcmp(given->option->name, "--show") == 0 && !parse_show(given->values[0], out))
            return cli_bad_usage(arguments->command,
                                 "--show needs bones, links, axes or wireframe, not \"%s\"",
                                 given->values[0]);
    }
    if (!cli_number(arguments, "--time", &out->time))
        return CLI_BAD_USAGE;
    out->time = fmax(out->time, 0);
    return CLI_DONE;
}
