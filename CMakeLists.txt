cmake_minimum_required(VERSION 3.25)
project(Querist VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Finds the rules of a black box by asking it as few questions as possible")

option(QUERIST_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(QUERIST_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(QUERIST_UNITY "Compile each library as one unit: faster from cold, slower after an edit" ON)
set(QUERIST_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")
set(QUERIST_SANITIZE_EXCEPT "" CACHE STRING "Checks to leave out, as for -fno-sanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# A library sees the headers of just those that it USES, so the build enforces the dependency
# table of docs/architecture.md.
querist_library(logic FOLDER logic
  LINKS fmt::fmt PkgConfig::GMP PkgConfig::Z3 CaDiCaL::CaDiCaL Threads::Threads)
querist_library(terms FOLDER terms USES logic LINKS fmt::fmt ICU::uc)
querist_library(system FOLDER system USES logic LINKS fmt::fmt ICU::uc)
querist_library(formats FOLDER formats USES logic system
  LINKS fmt::fmt Boost::json PkgConfig::GMP ICU::uc EXPAT::EXPAT)
querist_library(interfaces FOLDER oracles/interfaces USES logic LINKS fmt::fmt)
querist_library(proto FOLDER proto USES logic LINKS fmt::fmt ICU::uc)
querist_library(learner FOLDER learner USES logic interfaces
  LINKS fmt::fmt PkgConfig::GMP SQLite::SQLite3 Threads::Threads)
querist_library(dialogue FOLDER dialogue USES learner LINKS fmt::fmt PkgConfig::GMP Threads::Threads)
querist_library(oracles FOLDER oracles EXCEPT "interfaces|grpc|human|program"
  USES logic formats interfaces LINKS fmt::fmt)
querist_library(grpc FOLDER oracles/grpc USES proto formats interfaces
  LINKS fmt::fmt gRPC::grpc++_reflection)
querist_library(program FOLDER oracles/program USES oracles
  LINKS fmt::fmt Boost::json Threads::Threads)
querist_library(human FOLDER oracles/human USES oracles LINKS fmt::fmt Boost::json Threads::Threads)
querist_library(families FOLDER bench/families USES logic LINKS fmt::fmt)
querist_library(bench FOLDER bench EXCEPT families USES families formats program
  LINKS fmt::fmt Boost::json PkgConfig::GMP)
include(cmake/protocol.cmake)

add_library(querist_all INTERFACE)
add_library(Querist::Querist ALIAS querist_all)
target_link_libraries(querist_all INTERFACE
  querist_learner querist_dialogue querist_oracles querist_grpc querist_program querist_human
  querist_terms)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(querist ${cli_sources})
querist_compile(querist)
target_compile_options(querist PRIVATE $<$<CONFIG:Release>:-O1>) # Only wiring, and slow to optimise.
querist_expose_headers(querist PRIVATE cli)
target_compile_definitions(querist PRIVATE QUERIST_VERSION="${PROJECT_VERSION}")
target_link_libraries(querist PRIVATE
  Querist::Querist querist_bench fmt::fmt Boost::json PkgConfig::GMP)

include(cmake/install.cmake)
if(QUERIST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
