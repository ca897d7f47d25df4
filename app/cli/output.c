#include "output.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    BYTE_ESCAPE_WIDTH = 4,
    CODE_ESCAPE_WIDTH = 6
};

// Decodes the character at `text`. Returns its length, or 0 if it is not UTF-8.
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    size_t length = lead < 0x80   ? 1
                    : lead < 0xC0 ? 0
                    : lead < 0xE0 ? 2
                    : lead < 0xF0 ? 3
                    : lead < 0xF8 ? 4
                                  : 0;
    *code = length == 1 ? lead : lead & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    return *code < least[length] || *code > 0x10FFFF || (*code >= 0xD800 && *code < 0xE000) ? 0 : length;
}

// Also the separators of lines and the marks that reverse the direction of the text after them.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void print_escaped(FILE *stream, const char *text, bool as_json) {
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        if (length == 0)
            fprintf(stream, as_json ? "\\u%04x" : "\\x%02x", (unsigned)(uint8_t)*text);
        else if (is_control(code))
            fprintf(stream, "\\u%04" PRIx32, code);
        else if (as_json && (code == '"' || code == '\\'))
            fprintf(stream, "\\%c", *text);
        else
            fwrite(text, 1, length, stream);
        text += length > 0 ? length : 1;
    }
}

void cli_print_text(FILE *stream, const char *text) {
    print_escaped(stream, text, false);
}

size_t cli_text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        width += length == 0 ? BYTE_ESCAPE_WIDTH : is_control(code) ? CODE_ESCAPE_WIDTH : 1;
        text += length > 0 ? length : 1;
    }
    return width;
}

void cli_print_json_text(const char *text) {
    putchar('"');
    print_escaped(stdout, text, true);
    putchar('"');
}

static void print_json_float(float value) {
    // Most entries of most matrices are these. Many parsers drop the sign of "-0".
    if (value == 0 || value == 1) {
        fputs(value == 1 ? "1" : signbit(value) ? "-0.0" : "0", stdout);
        return;
    }
    // Nine digits always read back. Fewer must do so both directly and by way of a double.
    char text[32];
    snprintf(text, sizeof text, "%.7g", value);
    if ((float)strtod(text, NULL) != value || strtof(text, NULL) != value)
        snprintf(text, sizeof text, "%.9g", value);
    fputs(text, stdout);
}

void cli_print_json_floats(const float *values, size_t count) {
    putchar('[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            fputs(", ", stdout);
        print_json_float(values[i]);
    }
    putchar(']');
}

// Prints a line to standard error, without its end.
CLI_PRINTF(4, 0)
static void report(const char *kind, const char *file, const char *place, const char *format,
                   va_list arguments) {
    const char *parts[] = {"kinetree", file, kind, place};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (parts[i] && *parts[i]) {
            cli_print_text(stderr, parts[i]);
            fputs(": ", stderr);
        }
    }
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    char *message = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (message)
        vsnprintf(message, (size_t)length + 1, format, arguments);
    cli_print_text(stderr, message ? message : knt_status_text(KNT_NO_MEMORY));
    free(message);
}

int cli_fail(const char *file, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(NULL, file, place, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return CLI_FAILED;
}

int cli_fail_with(const char *file, const knt_gltf_error *error) {
    return cli_fail(file, error->place, "%s%s", error->cause,
                    error->status == KNT_LIMIT ? "; see --limit" : "");
}

void cli_warn(const char *file, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("warning", file, place, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

int cli_bad_usage(const cli_command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(NULL, NULL, NULL, format, arguments);
    va_end(arguments);
    fprintf(stderr, "; see kinetree %s%s--help\n", command ? command->name : "", command ? " " : "");
    return CLI_BAD_USAGE;
}
