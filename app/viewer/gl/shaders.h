// The text of each file in shaders/, embedded at build time.
#ifndef VIEWER_GL_SHADERS_H
#define VIEWER_GL_SHADERS_H

extern const char glsl_backdrop_fragment[];
extern const char glsl_backdrop_vertex[];
extern const char glsl_canvas_fragment[];
extern const char glsl_canvas_vertex[];
extern const char glsl_light[];
extern const char glsl_mesh_fragment[];
extern const char glsl_mesh_vertex[];
extern const char glsl_node_fragment[];
extern const char glsl_surface[];

#endif
