add_library(test_support STATIC closeness.c counting_allocator.c random.c samples.c small_stack.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC kinetree::kinetree ${KINETREE_CORE_LIBRARIES})
set_source_files_properties(samples.c PROPERTIES
  COMPILE_DEFINITIONS "TEST_DEFAULT_SAMPLES=\"${PROJECT_SOURCE_DIR}/../shared/gltf\"")

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
target_link_libraries(test_support PUBLIC ${CMOCKA_LIBRARY})
