# Khronos's validator and three.js look at what we save. They are npm packages, installed in this folder of
# the build: by the tests themselves with KINETREE_REQUIRE_ALL, as in CI, or else by the target
# interop_packages. Without them the test is skipped.
add_executable(built_trees built_trees.c)
target_link_libraries(built_trees PRIVATE test_save_support)

find_program(KINETREE_NODE NAMES node nodejs)
find_program(KINETREE_NPM npm)
if(NOT KINETREE_NODE OR NOT KINETREE_NPM)
  if(KINETREE_REQUIRE_ALL)
    message(FATAL_ERROR "The interoperability tests need node and npm.")
  endif()
  return()
endif()

# Node.js looks for packages beside the script that imports them.
foreach(file check.mjs peers.mjs scenes.mjs package.json package-lock.json)
  configure_file(${file} ${file} COPYONLY)
endforeach()
set(install ${KINETREE_NPM} ci --ignore-scripts --no-audit --no-fund --prefer-offline)
add_custom_target(interop_packages COMMAND ${install} VERBATIM)

add_test(NAME interop.peers
  COMMAND ${KINETREE_NODE} check.mjs $<TARGET_FILE:kinetree> $<TARGET_FILE:built_trees>
          "${PROJECT_SOURCE_DIR}/../shared/gltf")
set_tests_properties(interop.peers PROPERTIES LABELS interop TIMEOUT 900)
if(KINETREE_REQUIRE_ALL)
  add_test(NAME interop.packages COMMAND ${install})
  set_tests_properties(interop.packages PROPERTIES LABELS interop FIXTURES_SETUP interop_packages)
  set_tests_properties(interop.peers PROPERTIES FIXTURES_REQUIRED interop_packages)
else()
  set_tests_properties(interop.peers PROPERTIES SKIP_REGULAR_EXPRESSION "Cannot find package")
endif()
