find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(test_environment QUERIST=$<TARGET_FILE:querist> QUERIST_BUILD_DIR=${PROJECT_BINARY_DIR})

add_library(querist_test_support INTERFACE)
querist_expose_headers(querist_test_support INTERFACE tests/support)
target_link_libraries(querist_test_support INTERFACE
  querist_families fmt::fmt Boost::json PkgConfig::GMP)

# The program NAME_tests, from all tests in some folders. They run from the project's root, and
# have the label "library".
add_custom_target(library_tests)
function(querist_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINKS")
  list(TRANSFORM arg_FOLDERS APPEND /*_test.cc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  set(target ${name}_tests)
  add_executable(${target} ${sources})
  querist_compile(${target})
  target_compile_options(${target} PRIVATE -O0) # Tests take longer to optimise than to run.
  target_link_libraries(${target} PRIVATE
    querist_test_support ${arg_LINKS} GTest::gmock GTest::gtest_main)
  add_dependencies(library_tests ${target})
  gtest_discover_tests(${target} TEST_PREFIX ${name}: DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS library TIMEOUT 600)
endfunction()

querist_tests(logic FOLDERS logic formats terms LINKS querist_formats querist_terms rapidcheck)
querist_tests(learner FOLDERS learner dialogue LINKS querist_dialogue querist_oracles)
querist_tests(oracles FOLDERS oracles/simulated oracles/program oracles/human bench
  LINKS querist_program querist_human querist_bench)
querist_tests(wire FOLDERS proto oracles/grpc LINKS querist_grpc querist_oracles)

add_executable(own_learner ${PROJECT_SOURCE_DIR}/examples/cpp/own_learner.cc)
querist_compile(own_learner)
set_target_properties(own_learner PROPERTIES UNITY_BUILD OFF)
target_compile_options(own_learner PRIVATE -O0)
target_link_libraries(own_learner PRIVATE querist_learner querist_oracles)
add_test(NAME examples/cpp/own_learner.cc COMMAND own_learner)
set_tests_properties(examples/cpp/own_learner.cc PROPERTIES
  PASS_REGULAR_EXPRESSION "^not Gills & Beak, after 3 questions")

# Tests of the real program, a file at a time. Only the system's Python has the packaged grpc.
find_program(QUERIST_PYTHON python3 HINTS /usr/bin)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} test_*.py *.test.mjs)
foreach(script IN LISTS scripts)
  if(script MATCHES "\\.py$")
    set(runner ${QUERIST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider)
  else()
    set(runner node --test)
  endif()
  add_test(NAME ${script} COMMAND ${runner} ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES
    LABELS program TIMEOUT 900 ENVIRONMENT "${test_environment}" SKIP_REGULAR_EXPRESSION
    "\n[0-9]+ skipped in")
endforeach()

# One program for each tests/bench/*_bench.cc; `cmake --build build -t benchmarks` builds them.
add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*_bench.cc)
foreach(source IN LISTS bench_sources)
  cmake_path(GET source STEM target)
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  querist_compile(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${target} PRIVATE
    querist_test_support Querist::Querist benchmark::benchmark_main)
  add_dependencies(benchmarks ${target})
endforeach()

include(fuzz/fuzzers.cmake)

# The benchmarks and the fuzzers as one unit, only for clang-tidy. Each fuzzer defines try_input.
set(fuzzers_unit "#include \"${CMAKE_CURRENT_SOURCE_DIR}/fuzz/entry.cc\"\n")
file(GLOB fuzzer_sources CONFIGURE_DEPENDS fuzz/*_fuzzer.cc)
foreach(source IN LISTS fuzzer_sources)
  cmake_path(GET source STEM name)
  string(APPEND fuzzers_unit "namespace querist::fuzzing { void ${name}(std::string_view bytes); }\n"
    "#define try_input ${name}\n#include \"${source}\"\n#undef try_input\n")
endforeach()
file(CONFIGURE OUTPUT unity_fuzzers.cxx CONTENT "${fuzzers_unit}")
add_library(linted_only OBJECT EXCLUDE_FROM_ALL ${bench_sources}
  ${CMAKE_CURRENT_BINARY_DIR}/unity_fuzzers.cxx)
querist_compile(linted_only)
target_link_libraries(linted_only PRIVATE querist_test_support Querist::Querist querist_bench)

# The sources that are built elsewhere, only so that an editor has a compile command for each.
if(NOT QUERIST_UNITY)
  file(GLOB edited_sources CONFIGURE_DEPENDS
    fuzz/*.cc ${PROJECT_SOURCE_DIR}/examples/*/*.cc)
  add_library(edited_only OBJECT EXCLUDE_FROM_ALL ${edited_sources})
  querist_compile(edited_only)
  get_target_property(every_library linted_only LINK_LIBRARIES)
  target_link_libraries(edited_only PRIVATE ${every_library})
endif()
