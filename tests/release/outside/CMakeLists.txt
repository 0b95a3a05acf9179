cmake_minimum_required(VERSION 3.25)
project(Outside LANGUAGES C CXX)

find_package(Querist 0.1 REQUIRED)
add_executable(program program.cc)
target_link_libraries(program PRIVATE Querist::Learner Querist::Formats)
