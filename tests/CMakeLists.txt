find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(test_environment QUERIST=$<TARGET_FILE:querist> QUERIST_BUILD_DIR=${PROJECT_BINARY_DIR})

add_library(querist_test_support INTERFACE)
querist_expose_headers(querist_test_support INTERFACE tests/support)
target_link_libraries(querist_test_support INTERFACE
  querist_learner querist_oracles fmt::fmt Boost::json PkgConfig::GMP)

# One program for each folder of *_test.cc: tests/learner/horn makes learner_horn_tests. They run
# from the project's root, with the label "library".
add_custom_target(library_tests)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cc)
list(TRANSFORM test_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" target ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cc)
  add_executable(${target} ${sources})
  querist_compile(${target} ${sources})
  target_compile_options(${target} PRIVATE -O0) # Tests take longer to optimise than to run.
  target_link_libraries(${target} PRIVATE
    querist_test_support GTest::gmock GTest::gtest_main rapidcheck SQLite::SQLite3)
  if(folder MATCHES "^oracles/(grpc|human|program)")
    target_link_libraries(${target} PRIVATE querist_${CMAKE_MATCH_1})
  elseif(folder MATCHES "^proto")
    target_link_libraries(${target} PRIVATE querist_proto)
  endif()
  add_dependencies(library_tests ${target})
  gtest_discover_tests(${target} TEST_PREFIX ${folder}: DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS library TIMEOUT 600)
endforeach()

add_executable(own_learner ${PROJECT_SOURCE_DIR}/examples/cpp/own_learner.cc)
querist_compile(own_learner)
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
  target_link_libraries(${target} PRIVATE querist_test_support benchmark::benchmark_main)
  if(target STREQUAL wire_bench)
    target_link_libraries(${target} PRIVATE querist_grpc)
  endif()
  add_dependencies(benchmarks ${target})
endforeach()

include(fuzz/fuzzers.cmake OPTIONAL)
