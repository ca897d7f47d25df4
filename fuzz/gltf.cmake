set(gltf_seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds/gltf)
file(MAKE_DIRECTORY ${gltf_seeds})
add_executable(gltf_seeds gltf_seeds.c)
target_link_libraries(gltf_seeds PRIVATE test_gltf_builder kinetree::gltf)
add_custom_command(TARGET gltf_seeds POST_BUILD COMMAND gltf_seeds WORKING_DIRECTORY ${gltf_seeds})

# The corpus holds a few inputs that the fuzzer grew from the seeds. Add any that fails.
add_executable(replay_gltf replay.c gltf.c)
target_link_libraries(replay_gltf PRIVATE test_gltf_builder kinetree::gltf)
add_dependencies(replay_gltf gltf_seeds)
add_test(NAME fuzz.gltf
  COMMAND sh -c "\"$0\" \"$1\"/* \"$2\"/*" $<TARGET_FILE:replay_gltf> ${gltf_seeds} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/gltf)
set_tests_properties(fuzz.gltf PROPERTIES LABELS fuzz)

if(KINETREE_FUZZ)
  add_executable(fuzz_gltf gltf.c gltf_mutator.c)
  target_link_libraries(fuzz_gltf PRIVATE test_gltf_builder kinetree::gltf)
  target_link_options(fuzz_gltf PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzz_gltf gltf_seeds)
endif()
