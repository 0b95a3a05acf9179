# One libFuzzer program for each *_fuzzer.cc. tests/fuzz/run configures, builds and runs them.

option(QUERIST_FUZZ "Build the fuzzers; needs Clang" OFF)
if(NOT QUERIST_FUZZ)
  return()
endif()

set(fuzzed_libraries querist_logic querist_system querist_formats querist_proto querist_terms)
foreach(library IN LISTS fuzzed_libraries)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

add_library(fuzzer_entry OBJECT ${CMAKE_CURRENT_LIST_DIR}/entry.cc)
target_link_libraries(fuzzer_entry PUBLIC querist_formats)

add_custom_target(fuzzers)
file(GLOB fuzzer_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_fuzzer.cc)
foreach(source IN LISTS fuzzer_sources)
  cmake_path(GET source STEM target)
  add_executable(${target} ${source})
  querist_compile(${target})
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${target} PRIVATE fuzzer_entry)
  add_dependencies(fuzzers ${target})
endforeach()
target_link_libraries(terms_fuzzer PRIVATE querist_terms)
target_link_libraries(requests_fuzzer PRIVATE querist_proto querist_test_support)
# One file of the learner's library, which would take long to build whole.
target_sources(store_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/learner/session/store_cells.cc)
querist_expose_headers(store_fuzzer PRIVATE learner)
target_link_libraries(store_fuzzer PRIVATE fmt::fmt)
target_sources(trials_fuzzer PRIVATE
  ${PROJECT_SOURCE_DIR}/bench/grid_file.cc ${PROJECT_SOURCE_DIR}/bench/trials/trial_file.cc)
querist_expose_headers(trials_fuzzer PRIVATE bench)
target_link_libraries(trials_fuzzer PRIVATE fmt::fmt Boost::json)
