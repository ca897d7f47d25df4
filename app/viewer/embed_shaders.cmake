# Writes OUTPUT, a C file that holds each of the .glsl files in SHADERS as a string named glsl_NAME.
set(source "#include \"gl/shaders.h\"\n")
foreach(shader IN LISTS SHADERS)
  get_filename_component(name "${shader}" NAME_WE)
  file(READ "${shader}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND source "const char glsl_${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}")
