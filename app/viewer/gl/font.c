#include "gl/font.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_truetype.h>

enum {
    ATLAS_SIDE = 1024,
    SLOT_COUNT = 4096,
    MAX_GLYPH_SIDE = 128,
    FONT_HEADER_SIZE = 12
};

static const char *const SYSTEM_FONTS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/DejaVuSans.ttf",
    "/usr/local/share/fonts/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/System/Library/Fonts/Supplemental/Arial.ttf",
};

typedef struct slot {
    uint32_t codepoint;
    int pixels; // 0 in a free slot
    glyph glyph;
} slot;

struct font {
    unsigned char *file;
    stbtt_fontinfo info;
    GLuint atlas;
    int shelf_x, shelf_y, shelf_height;
    bool full;
    size_t used;
    slot slots[SLOT_COUNT]; // open addressing, never more than half full
};

static bool load(font *f, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    free(f->file);
    f->file = size > FONT_HEADER_SIZE && size < INT32_MAX ? malloc((size_t)size) : NULL;
    bool whole = f->file && fseek(file, 0, SEEK_SET) == 0 && fread(f->file, (size_t)size, 1, file) == 1;
    (void)fclose(file);
    int start = whole ? stbtt_GetFontOffsetForIndex(f->file, 0) : -1;
    return start >= 0 && stbtt_InitFont(&f->info, f->file, start);
}

static bool load_any(font *f, problem *why) {
    const char *chosen = getenv("KINETREE_FONT");
    if (chosen && *chosen) {
        return load(f, chosen) ||
               problem_set(why, "KINETREE_FONT: %s is not a readable TrueType font", chosen);
    }
    for (size_t i = 0; i < sizeof SYSTEM_FONTS / sizeof *SYSTEM_FONTS; i++) {
        if (load(f, SYSTEM_FONTS[i])) {
            return true;
        }
    }
    return problem_set(why,
                       "no font: install DejaVu Sans (on Debian, fonts-dejavu-core) or set KINETREE_FONT "
                       "to a .ttf file");
}

font *font_open(problem *why) {
    font *f = calloc(1, sizeof *f);
    if (!f) {
        problem_no_memory(why);
        return NULL;
    }
    if (!load_any(f, why)) {
        font_close(f);
        return NULL;
    }
    glGenTextures(1, &f->atlas);
    glBindTexture(GL_TEXTURE_2D, f->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return f;
}

void font_close(font *f) {
    if (f) {
        glDeleteTextures(1, &f->atlas);
        free(f->file);
        free(f);
    }
}

static bool find_room(font *f, glyph *g) {
    if (f->shelf_x + g->width > ATLAS_SIDE) {
        f->shelf_y += f->shelf_height;
        f->shelf_x = f->shelf_height = 0;
    }
    if (f->shelf_y + g->height > ATLAS_SIDE || f->used == SLOT_COUNT / 2) {
        f->full = true;
        return false;
    }
    g->x = f->shelf_x;
    g->y = f->shelf_y;
    f->shelf_x += g->width;
    f->shelf_height = g->height > f->shelf_height ? g->height : f->shelf_height;
    return true;
}

static glyph rasterize(font *f, slot *into, uint32_t codepoint, int pixels) {
    int index = stbtt_FindGlyphIndex(&f->info, (int)codepoint);
    float scale = stbtt_ScaleForMappingEmToPixels(&f->info, (float)pixels);
    int advance = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphHMetrics(&f->info, index, &advance, NULL);
    glyph g = {.advance = (float)advance * scale};
    stbtt_GetGlyphBitmapBox(&f->info, index, scale, scale, &g.left, &g.top, &right, &bottom);
    g.width = right - g.left;
    g.height = bottom - g.top;
    if (g.width > MAX_GLYPH_SIDE || g.height > MAX_GLYPH_SIDE || !find_room(f, &g)) {
        return (glyph){.advance = g.advance};
    }
    unsigned char bitmap[MAX_GLYPH_SIDE * MAX_GLYPH_SIDE];
    stbtt_MakeGlyphBitmap(&f->info, bitmap, g.width, g.height, g.width, scale, scale, index);
    glBindTexture(GL_TEXTURE_2D, f->atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, g.x, g.y, g.width, g.height, GL_RED, GL_UNSIGNED_BYTE, bitmap);
    *into = (slot){codepoint, pixels, g};
    f->used++;
    return g;
}

glyph font_glyph(font *f, uint32_t codepoint, int pixels) {
    for (uint32_t probe = codepoint * 31U + (uint32_t)pixels * 613U;; probe++) {
        slot *s = &f->slots[probe % SLOT_COUNT];
        if (s->pixels == 0) {
            return rasterize(f, s, codepoint, pixels);
        }
        if (s->codepoint == codepoint && s->pixels == pixels) {
            return s->glyph;
        }
    }
}

void font_begin_frame(font *f) {
    if (f->full) {
        memset(f->slots, 0, sizeof f->slots);
        f->shelf_x = f->shelf_y = f->shelf_height = 0;
        f->used = 0;
        f->full = false;
    }
    glBindTexture(GL_TEXTURE_2D, f->atlas);
}
