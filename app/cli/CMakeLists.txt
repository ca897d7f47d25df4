add_executable(kinetree
  check.c
  command.c
  edit.c
  edit_steps.c
  input.c
  main.c
  output.c
  parts.c
  pose.c
  pose_json.c
  tree.c)
target_link_libraries(kinetree PRIVATE kinetree::gltf)
