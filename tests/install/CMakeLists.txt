set(routes
  amalgamation_gcc amalgamation_clang amalgamation_bare fetch_content find_package pkg_config headers symbols)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND KINETREE_HAVE_VIEWER)
  list(APPEND routes deb)
endif()

foreach(route ${routes})
  add_test(NAME install.${route} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/routes.sh ${route} ${PROJECT_BINARY_DIR})
  # The cost starts these slow tests first.
  set_tests_properties(install.${route} PROPERTIES LABELS install COST 100
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR};VERSION=${PROJECT_VERSION}")
endforeach()
