cmake_minimum_required(VERSION 3.25)
project(Divisors LANGUAGES C CXX)

set(QUERIST_GIT "" CACHE STRING "A git URL to fetch Querist from, in place of an installed one")
if(QUERIST_GIT)
  include(FetchContent)
  FetchContent_Declare(Querist GIT_REPOSITORY ${QUERIST_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(Querist)
else()
  find_package(Querist 0.1 REQUIRED)
endif()

# Querist::Querist has everything. This program needs no files and no gRPC, so it builds less.
add_executable(divisors divisors.cc)
target_link_libraries(divisors PRIVATE Querist::Learner)
