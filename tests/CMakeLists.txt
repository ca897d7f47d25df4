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
