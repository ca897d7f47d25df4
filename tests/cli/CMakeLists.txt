add_library(test_cli_run STATIC run.c)
target_include_directories(test_cli_run PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_cli_run PUBLIC test_gltf_fixture)
target_compile_definitions(test_cli_run PRIVATE TEST_COMMAND="$<TARGET_FILE:kinetree>"
  PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(test_cli_run kinetree)

foreach(name pose tree usage)
  kinetree_add_test(${name} LIBRARIES test_cli_run)
endforeach()
