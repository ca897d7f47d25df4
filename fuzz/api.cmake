# The corpus holds scripts that the fuzzer made: a few that reach much of the code, and those that once failed.
file(GLOB api_corpus CONFIGURE_DEPENDS corpus/api/*)
add_executable(replay_api replay.c api.c)
target_link_libraries(replay_api PRIVATE test_model)
add_test(NAME fuzz.api COMMAND replay_api ${api_corpus})
set_tests_properties(fuzz.api PROPERTIES LABELS fuzz)

if(KINETREE_FUZZ)
  add_executable(fuzz_api api.c)
  target_link_libraries(fuzz_api PRIVATE test_model)
  target_link_options(fuzz_api PRIVATE -fsanitize=fuzzer)
endif()
