# How Querist's libraries and programs are compiled.

if(QUERIST_SANITIZE)
  add_compile_options(-fsanitize=${QUERIST_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer -g1)
  if(QUERIST_SANITIZE_EXCEPT)
    add_compile_options(-fno-sanitize=${QUERIST_SANITIZE_EXCEPT})
  endif()
  add_link_options(-fsanitize=${QUERIST_SANITIZE})
endif()

# Sets the language, the warnings, and whether the sources compile as one unit.
function(querist_compile target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # g++ 12 gives the last two inside the standard library, for correct code.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
    $<$<BOOL:${QUERIST_WERROR}>:-Werror>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${QUERIST_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Lets `target` include FOLDER/x.h as "querist/FOLDER/x.h", and nothing else of the project.
function(querist_expose_headers target scope folder)
  string(REPLACE "/" "_" name ${folder})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  set(link ${root}/querist/${folder})
  cmake_path(GET link PARENT_PATH parent)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${link} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# Builds each file of an assets/ folder into `target`: page.css becomes the std::string_view
# querist::assets::page_css of "querist/assets/page_css.h".
function(querist_embed target)
  set(root ${PROJECT_BINARY_DIR}/assets/${target})
  foreach(asset IN LISTS ARGN)
    cmake_path(GET asset FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    file(READ ${asset} text)
    file(SIZE ${asset} size)
    file(CONFIGURE OUTPUT ${root}/querist/assets/${symbol}.h @ONLY CONTENT [[
#pragma once
#pragma GCC system_header
#include <string_view>
namespace querist::assets {
inline constexpr std::string_view @symbol@{R"querist_asset(@text@)querist_asset", @size@};
}
]])
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asset})
  endforeach()
  if(ARGN)
    target_include_directories(${target} SYSTEM PRIVATE ${root})
  endif()
endfunction()

# The library querist_NAME, from every source under FOLDER but the subfolders that match EXCEPT.
function(querist_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;EXCEPT" "USES;LINKS")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${arg_FOLDER}/*)
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "^${arg_FOLDER}/(${arg_EXCEPT})/")
  endif()
  set(sources ${files})
  list(FILTER sources INCLUDE REGEX "\\.cc$")
  list(FILTER files INCLUDE REGEX "/assets/")
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
  list(TRANSFORM arg_USES PREPEND querist_)

  set(target querist_${name})
  add_library(${target} STATIC ${sources})
  if(NOT sources)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/logic/limits.h)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  querist_compile(${target})
  querist_expose_headers(${target} PUBLIC ${arg_FOLDER})
  querist_embed(${target} ${files})
  set_property(GLOBAL APPEND PROPERTY QUERIST_LIBRARIES ${target})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
endfunction()
