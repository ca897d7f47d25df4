# The checks need two npm packages, which `make interop` installs in this folder of the build. Without them
# the test is skipped.
add_executable(built_trees built_trees.c)
target_link_libraries(built_trees PRIVATE test_save_support)

find_program(KINETREE_NODE NAMES node nodejs)
if(NOT KINETREE_NODE)
  return()
endif()
# Node.js looks for packages beside the script that imports them.
foreach(file check.mjs peers.mjs scenes.mjs package.json package-lock.json)
  configure_file(${file} ${file} COPYONLY)
endforeach()
add_test(NAME interop.peers
  COMMAND ${KINETREE_NODE} check.mjs $<TARGET_FILE:kinetree> $<TARGET_FILE:built_trees>
          "${PROJECT_SOURCE_DIR}/../shared/gltf")
set_tests_properties(interop.peers PROPERTIES LABELS interop TIMEOUT 900
  SKIP_REGULAR_EXPRESSION "Cannot find package '(gltf-validator|three)'")
