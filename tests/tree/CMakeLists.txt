add_library(test_tree_scene STATIC scene.c)
target_link_libraries(test_tree_scene PUBLIC test_support)

foreach(name
    aim allocation bad_handles bad_values batch churn clone deep inheritance interpolation large_world
    lifetime links local motion names node2d reparent update watcher world)
  kinetree_add_test(${name} LIBRARIES test_tree_scene)
endforeach()

# The glTF tests compile a decimal-comma locale.
set_tests_properties(tree.names PROPERTIES ENVIRONMENT LOCPATH=${PROJECT_BINARY_DIR}/tests/gltf/locales)
