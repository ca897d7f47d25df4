add_library(test_save_support STATIC built_tree.c figure.c files.c worlds.c)
target_include_directories(test_save_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_save_support PUBLIC "FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_libraries(test_save_support PUBLIC kinetree::gltf kinetree::jansson test_support)

foreach(name asset attach check edits extension faults instance reparent tree)
  kinetree_add_test(${name} LIBRARIES test_save_support)
endforeach()
