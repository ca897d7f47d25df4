# kinetree_find_library(NAME HEADER) defines the target kinetree::NAME if the system has that library.
# The installed package uses it too.
function(kinetree_find_library name header)
  find_path(KINETREE_${name}_INCLUDE_DIR ${header})
  find_library(KINETREE_${name}_LIBRARY ${name})
  mark_as_advanced(KINETREE_${name}_INCLUDE_DIR KINETREE_${name}_LIBRARY)
  if(KINETREE_${name}_INCLUDE_DIR AND KINETREE_${name}_LIBRARY AND NOT TARGET kinetree::${name})
    add_library(kinetree::${name} UNKNOWN IMPORTED)
    set_target_properties(kinetree::${name} PROPERTIES
      IMPORTED_LOCATION "${KINETREE_${name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${KINETREE_${name}_INCLUDE_DIR}")
  endif()
endfunction()
