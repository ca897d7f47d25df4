add_library(test_viewer_support STATIC fixture.c process.c)
target_compile_definitions(test_viewer_support PUBLIC _XOPEN_SOURCE=700 "KINETREE_COMMAND=\"$<TARGET_FILE:kinetree>\"")
target_link_libraries(test_viewer_support PUBLIC kinetree_viewer test_support)
add_dependencies(test_viewer_support kinetree)

foreach(name commands editing images inspector pixels window)
  kinetree_add_test(${name} LIBRARIES test_viewer_support)
endforeach()
target_link_libraries(test_viewer_commands PRIVATE kinetree::jansson)
