add_subdirectory(support)

# The core's tests, which also run on the cross targets.
add_folders(base math tree simd anim model threads determinism)

if(KINETREE_HAVE_GLTF)
  add_folders(gltf save)
endif()
if(TARGET kinetree)
  add_folders(cli interop)
endif()
if(KINETREE_HAVE_GLTF AND KINETREE_COMMAND)
  add_folders(demos)
endif()
if(KINETREE_HAVE_VIEWER)
  add_folders(viewer)
endif()

# These build programs of their own against the libraries, so they need plain ones, and Linux's tools.
if(TARGET kinetree AND KINETREE_INSTALL AND KINETREE_SHARED AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND NOT (KINETREE_SANITIZE OR KINETREE_COVERAGE OR KINETREE_FUZZ OR CMAKE_CROSSCOMPILING))
  add_folders(docs install)
endif()
