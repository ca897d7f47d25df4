#include "gl/headless.h"

#include <epoxy/egl.h>

enum {
    MAX_DEVICES = 8
};

static bool open_on(headless *gl, EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    *gl = (headless){.display = display};
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(display, wanted, &config, 1, &count) && count > 0) {
        gl->context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    }
    if (gl->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context)) {
        return true;
    }
    headless_close(gl);
    return false;
}

static bool open_surfaceless(headless *gl) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           open_on(gl, eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

// Drivers other than Mesa offer their devices instead of a surfaceless platform.
static bool open_device(headless *gl) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        if (open_on(gl, eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) {
            return true;
        }
    }
    return false;
}

bool headless_open(headless *gl, problem *why) {
    *gl = (headless){0};
    // libepoxy aborts on a call into a library that is not there, so ask first.
    if (epoxy_has_egl() && (open_surfaceless(gl) || open_device(gl))) {
        return true;
    }
    return problem_set(why, "no OpenGL 3.3 through EGL (on Debian, install libegl1, libegl-mesa0 and "
                            "libgl1-mesa-dri)");
}

void headless_close(headless *gl) {
    if (gl->context) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
    }
    if (gl->display) {
        eglTerminate(gl->display);
        eglReleaseThread();
    }
    *gl = (headless){0};
}
