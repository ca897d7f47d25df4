add_executable(kinetree
  command.c
  input.c
  main.c
  output.c
  parts.c
  pose.c
  pose_json.c
  tree.c)
target_link_libraries(kinetree PRIVATE kinetree::gltf)
