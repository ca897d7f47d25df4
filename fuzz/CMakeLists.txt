include(api.cmake)
if(KINETREE_HAVE_GLTF)
  include(gltf.cmake)
endif()
