# A plain program, so that it can also be built with nothing but a compiler and the amalgamation.
add_executable(test_determinism_replay replay.c)
target_link_libraries(test_determinism_replay PRIVATE kinetree::kinetree)
add_test(NAME determinism.replay COMMAND test_determinism_replay)
set_tests_properties(determinism.replay PROPERTIES LABELS determinism TIMEOUT 600)
