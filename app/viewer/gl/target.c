#include "gl/target.h"

static GLuint attach_storage(const target *t, GLenum attachment, GLenum format, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, t->width, t->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool remake(target *t, int width, int height, int samples, problem *why) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (width > largest || height > largest) {
        return problem_set(why, "%dx%d is past this OpenGL driver's limit of %d pixels a side", width, height,
                           largest);
    }
    target_free(t);
    *t = (target){.width = width, .height = height};
    glGenFramebuffers(1, &t->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    t->color = attach_storage(t, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    t->depth = attach_storage(t, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        target_free(t);
        return problem_set(why, "OpenGL has no room for a picture of %dx%d", width, height);
    }
    return true;
}

bool target_bind(target *t, int width, int height, int samples, problem *why) {
    if ((t->width != width || t->height != height) && !remake(t, width, height, samples, why)) {
        return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    glViewport(0, 0, width, height);
    return true;
}

void target_copy(const target *t, GLuint framebuffer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, t->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, t->width, t->height, 0, 0, t->width, t->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

bool target_read(const target *t, image *out, problem *why) {
    if (!image_create(out, t->width, t->height)) {
        return problem_no_memory(why);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    // OpenGL's rows run from the bottom up.
    for (int y = 0; y < t->height; y++) {
        glReadPixels(0, t->height - 1 - y, t->width, 1, GL_RGBA, GL_UNSIGNED_BYTE, image_pixel(out, 0, y));
        for (int x = 0; x < t->width; x++) {
            image_pixel(out, x, y)[3] = UINT8_MAX;
        }
    }
    return true;
}

void target_free(target *t) {
    glDeleteFramebuffers(1, &t->framebuffer);
    glDeleteRenderbuffers(1, &t->color);
    glDeleteRenderbuffers(1, &t->depth);
    *t = (target){0};
}
