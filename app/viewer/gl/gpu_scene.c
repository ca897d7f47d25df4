#include "gl/gpu_scene.h"

#include "gl/program.h"

#include <stdlib.h>

#include <stb_image_resize.h>

bool gpu_table_fill(gpu_table *table, const knt_vec4 *texels, size_t count, problem *why) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &limit);
    if (count > (size_t)limit) {
        return problem_set(
            why, "the skins or morph targets need %zu texels, past this OpenGL driver's limit of %d", count,
            limit);
    }
    if (!table->buffer) {
        glGenBuffers(1, &table->buffer);
        glGenTextures(1, &table->texture);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, table->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof *texels), texels, GL_DYNAMIC_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, table->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, table->buffer);
    return true;
}

void gpu_table_free(gpu_table *table) {
    glDeleteTextures(1, &table->texture);
    glDeleteBuffers(1, &table->buffer);
    *table = (gpu_table){0};
}

static bool upload_influences(gpu_mesh *gpu, const knt_mesh_desc *vertices, problem *why) {
    size_t sets = (vertices->influence_count + 3) / 4;
    size_t count = 2 * sets * vertices->vertex_count;
    float *table = calloc(4 * count, sizeof *table);
    if (!table) {
        return problem_no_memory(why);
    }
    for (size_t vertex = 0, from = 0; vertex < vertices->vertex_count; vertex++) {
        for (size_t i = 0; i < vertices->influence_count; i++, from++) {
            float *joint = &table[8 * (vertex * sets + i / 4) + i % 4];
            // A joint with no weight may be any number, and must not be fetched.
            joint[0] = vertices->weights[from] > 0 ? (float)vertices->joints[from] : 0;
            joint[4] = vertices->weights[from];
        }
    }
    bool filled = gpu_table_fill(&gpu->influences, (const knt_vec4 *)table, count, why);
    free(table);
    return filled;
}

static bool upload_targets(gpu_mesh *gpu, const knt_mesh_desc *vertices, problem *why) {
    size_t count = 2 * vertices->target_count * vertices->vertex_count;
    knt_vec4 *table = calloc(count, sizeof *table);
    if (!table) {
        return problem_no_memory(why);
    }
    for (size_t i = 0; i < count; i++) {
        const knt_morph_target *target = &vertices->targets[i / 2 / vertices->vertex_count];
        const knt_vec3 *offsets = i % 2 ? target->normals : target->positions;
        if (offsets) {
            table[i] = knt_vec4_from_vec3(offsets[i / 2 % vertices->vertex_count], 0);
        }
    }
    bool filled = gpu_table_fill(&gpu->targets, table, count, why);
    free(table);
    return filled;
}

// The attributes lie one after another in one buffer.
static void upload_attributes(const mesh *m) {
    const struct {
        const void *values;
        size_t floats;
    } attributes[] = {[ATTRIBUTE_POSITION] = {m->vertices.positions, 3},
                      [ATTRIBUTE_NORMAL] = {m->vertices.normals, 3},
                      [ATTRIBUTE_UV] = {m->uvs, 2},
                      [ATTRIBUTE_COLOR] = {m->colors, 4}};
    size_t starts[ATTRIBUTE_WORLD_ROWS + 1] = {0};
    for (GLuint i = 0; i < ATTRIBUTE_WORLD_ROWS; i++) {
        size_t size = attributes[i].floats * sizeof(float) * m->vertices.vertex_count;
        starts[i + 1] = starts[i] + (attributes[i].values ? size : 0);
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)starts[ATTRIBUTE_WORLD_ROWS], NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < ATTRIBUTE_WORLD_ROWS; i++) {
        if (attributes[i].values) {
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)starts[i], (GLsizeiptr)(starts[i + 1] - starts[i]),
                            attributes[i].values);
            program_feed_floats(i, (int)attributes[i].floats, 0, starts[i]);
        }
    }
}

static bool upload_mesh(gpu_mesh *gpu, const mesh *m, problem *why) {
    glGenVertexArrays(1, &gpu->vertex_array);
    glBindVertexArray(gpu->vertex_array);
    glGenBuffers(1, &gpu->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->vertices);
    upload_attributes(m);
    for (GLuint i = ATTRIBUTE_WORLD_ROWS; i < ATTRIBUTE_COUNT; i++) {
        glVertexAttribDivisor(i, 1);
    }
    if (m->indices) {
        glGenBuffers(1, &gpu->indices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->indices);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(m->index_count * sizeof *m->indices), m->indices,
                     GL_STATIC_DRAW);
    }
    return (m->vertices.influence_count == 0 || upload_influences(gpu, &m->vertices, why)) &&
           (m->vertices.target_count == 0 || upload_targets(gpu, &m->vertices, why));
}

// An image that is too large for the driver is shrunk.
static bool upload_image(GLuint *texture, const image *picture, problem *why) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    image shrunk = {0};
    if (picture->width > limit || picture->height > limit) {
        if (!image_create(&shrunk, picture->width < limit ? picture->width : limit,
                          picture->height < limit ? picture->height : limit) ||
            !stbir_resize_uint8(picture->pixels, picture->width, picture->height, 0, shrunk.pixels,
                                shrunk.width, shrunk.height, 0, 4)) {
            image_free(&shrunk);
            return problem_no_memory(why);
        }
        picture = &shrunk;
    }
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, picture->width, picture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    image_free(&shrunk);
    return true;
}

bool gpu_scene_create(gpu_scene *gpu, const scene *s, problem *why) {
    uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const image blank = {1, 1, white};
    *gpu = (gpu_scene){.meshes = calloc(s->mesh_count + 1, sizeof *gpu->meshes),
                       .textures = calloc(s->image_count + 1, sizeof *gpu->textures)};
    bool sound = gpu->meshes && gpu->textures;
    if (!sound) {
        problem_no_memory(why);
    }
    for (size_t i = 0; sound && i < s->mesh_count; i++) {
        sound = upload_mesh(&gpu->meshes[gpu->mesh_count++], &s->meshes[i], why);
    }
    for (size_t i = 0; sound && i <= s->image_count; i++) {
        sound = upload_image(&gpu->textures[gpu->texture_count++],
                             i < s->image_count ? &s->images[i] : &blank, why);
    }
    if (glGetError() == GL_OUT_OF_MEMORY) {
        sound = problem_set(why, "OpenGL has no room for the meshes and images");
    }
    if (!sound) {
        gpu_scene_free(gpu);
    }
    return sound;
}

void gpu_scene_free(gpu_scene *gpu) {
    for (size_t i = 0; i < gpu->mesh_count; i++) {
        gpu_mesh *m = &gpu->meshes[i];
        glDeleteVertexArrays(1, &m->vertex_array);
        glDeleteBuffers(1, &m->vertices);
        glDeleteBuffers(1, &m->indices);
        gpu_table_free(&m->influences);
        gpu_table_free(&m->targets);
    }
    for (size_t i = 0; i < gpu->texture_count; i++) {
        glDeleteTextures(1, &gpu->textures[i]);
    }
    free(gpu->meshes);
    free(gpu->textures);
    *gpu = (gpu_scene){0};
}

void gpu_scene_bind_texture(const gpu_scene *gpu, const material *surface) {
    static const GLint wraps[] = {
        [WRAP_REPEAT] = GL_REPEAT, [WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    glBindTexture(GL_TEXTURE_2D,
                  gpu->textures[surface->texture == NO_IMAGE ? gpu->texture_count - 1 : surface->texture]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[surface->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[surface->wrap_v]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, surface->nearest ? GL_NEAREST : GL_LINEAR);
}
