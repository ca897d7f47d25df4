#include "gl/program.h"

enum {
    MAX_PIECES = 8,
    LOG_SIZE = 512
};

static bool attach_shader(GLuint program, GLenum stage, const char *const *pieces, problem *why) {
    const char *source[MAX_PIECES] = {"#version 330 core\n"};
    GLsizei count = 1;
    while (*pieces && count < MAX_PIECES) {
        source[count++] = *pieces++;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        problem_set(why, "the OpenGL driver refused a shader: %s", log);
    }
    glDeleteShader(shader);
    return compiled != 0;
}

GLuint program_create(const char *vertex, const char *const *fragment, problem *why) {
    GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, (const char *const[]){vertex, NULL}, why) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, why)) {
        glLinkProgram(program);
        GLint linked = 0;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked) {
            return program;
        }
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        problem_set(why, "the OpenGL driver refused a program: %s", log);
    }
    glDeleteProgram(program);
    return 0;
}

void program_set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void program_set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void program_set_vec3(GLuint program, const char *name, knt_vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void program_set_vec4(GLuint program, const char *name, knt_vec4 value) {
    glUniform4f(glGetUniformLocation(program, name), value.x, value.y, value.z, value.w);
}

void program_set_mat3(GLuint program, const char *name, knt_vec3 x, knt_vec3 y, knt_vec3 z) {
    const float columns[] = {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

void program_set_mat4(GLuint program, const char *name, const knt_mat4 *value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value->m);
}

static const void *buffer_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers
}

void program_feed_floats(GLuint attribute, int count, size_t stride, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, buffer_offset(offset));
}

void program_feed_ints(GLuint attribute, int count, size_t stride, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribIPointer(attribute, count, GL_INT, (GLsizei)stride, buffer_offset(offset));
}
