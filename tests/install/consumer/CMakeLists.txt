# A user's project. It fetches Kinetree from REPOSITORY, or else finds it installed.
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(kinetree GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(kinetree)
else()
  find_package(kinetree 0.1 REQUIRED COMPONENTS gltf)
endif()

add_executable(core core.c)
target_link_libraries(core PRIVATE kinetree::kinetree${KIND})

add_executable(from_cpp from_cpp.cpp)
target_link_libraries(from_cpp PRIVATE kinetree::kinetree${KIND})

add_executable(gltf gltf.c)
target_link_libraries(gltf PRIVATE kinetree::gltf${KIND})
