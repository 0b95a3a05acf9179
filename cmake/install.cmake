# `cmake --install` and the Debian package.

# The libraries that outside projects link, under the same names whether found or fetched.
add_library(Querist::Learner ALIAS querist_learner)
add_library(Querist::Formats ALIAS querist_formats)
set_target_properties(querist_all PROPERTIES EXPORT_NAME Querist)
set_target_properties(querist_learner PROPERTIES EXPORT_NAME Learner)
set_target_properties(querist_formats PROPERTIES EXPORT_NAME Formats)

option(QUERIST_INSTALL "Add the rules that install Querist" ${PROJECT_IS_TOP_LEVEL})
if(NOT QUERIST_INSTALL)
  # A project that fetches Querist then builds just the libraries that it links.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A header is public only if it is listed here.
set(public_headers
  formats/constraints_file.h
  formats/dimacs.h
  formats/notation_files.h
  formats/result_file.h
  formats/table_file.h
  learner/constraints/constraint_learner.h
  learner/elimination/candidate_elimination.h
  learner/elimination/settings.h
  learner/equivalence/testing.h
  learner/exploration/exploration.h
  learner/horn/horn_learner.h
  learner/learner.h
  learner/scaling/rule_setup.h
  learner/session/answer_store.h
  learner/session/session.h
  logic/answer.h
  logic/attribute_set.h
  logic/canonical_basis.h
  logic/cnf.h
  logic/concepts/conjunction.h
  logic/concepts/version_space/axes.h
  logic/concepts/version_space/count.h
  logic/concepts/version_space/version_space.h
  logic/constraints/constraints.h
  logic/constraints/counting.h
  logic/constraints/covering/matrix.h
  logic/constraints/expression.h
  logic/constraints/relation.h
  logic/error.h
  logic/feature.h
  logic/form.h
  logic/guarantee.h
  logic/horn/horn.h
  logic/hypothesis.h
  logic/instance.h
  logic/notation.h
  logic/outcome.h
  logic/random.h
  logic/result.h
  logic/scaling.h
  logic/search_budget.h
  logic/setting_names.h
  logic/table.h
  logic/value_set.h
  oracles/grpc/address.h
  oracles/grpc/client.h
  oracles/grpc/security.h
  oracles/grpc/server.h
  oracles/interfaces/oracle.h
  oracles/program/program_oracle.h
  oracles/simulated/simulated_oracle.h
  oracles/table/table_oracle.h
  learner/testing/testing.h)
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/querist/${folder})
endforeach()

get_property(libraries GLOBAL PROPERTY QUERIST_LIBRARIES)
install(TARGETS querist)
install(TARGETS querist_all ${libraries} EXPORT Querist
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Querist)
install(EXPORT Querist NAMESPACE Querist:: FILE QueristTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(QueristConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/QueristConfig.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/QueristConfigVersion.cmake DESTINATION ${package_folder})

# The program writes these two from its own table of commands.
set(pages ${PROJECT_BINARY_DIR}/pages)
install(CODE "
  file(MAKE_DIRECTORY \"${pages}\")
  execute_process(COMMAND \"$<TARGET_FILE:querist>\" manual
    OUTPUT_FILE \"${pages}/querist.1\" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND \"$<TARGET_FILE:querist>\" completion
    OUTPUT_FILE \"${pages}/querist\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${pages}/querist.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${pages}/querist DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# Laid out as in the checkout, so that the commands of the docs work there too.
set(shared_folder ${CMAKE_INSTALL_DATADIR}/querist)
install(DIRECTORY examples DESTINATION ${shared_folder} USE_SOURCE_PERMISSIONS
  REGEX "/(__pycache__|node_modules|build)$" EXCLUDE)
install(DIRECTORY proto/querist DESTINATION ${shared_folder}/proto)
install(DIRECTORY oracles/python DESTINATION ${shared_folder}/oracles PATTERN __pycache__ EXCLUDE)
install(DIRECTORY python DESTINATION ${shared_folder}
  REGEX "/(__pycache__|build|[^/]*\\.egg-info)$" EXCLUDE)
install(FILES LICENSE DESTINATION ${shared_folder}) # The Python package takes it from here.

set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/querist)
install(DIRECTORY docs DESTINATION ${doc_folder})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${doc_folder})
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
install(FILES cli/learn/find_s.cc DESTINATION ${doc_folder}/cli/learn) # The docs show it as a model.

# The docs and the examples link to each other, and to headers, as they lie in the checkout.
function(querist_install_link link target)
  cmake_path(GET link PARENT_PATH folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${folder})
  install(CODE "
    set(link \"${link}\")
    cmake_path(ABSOLUTE_PATH link BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
    file(CREATE_LINK \"${target}\" \"\$ENV{DESTDIR}\${link}\" SYMBOLIC)")
endfunction()
querist_install_link(${doc_folder}/examples ${shared_folder}/examples)
querist_install_link(${doc_folder}/proto ${shared_folder}/proto)
querist_install_link(${doc_folder}/learner ${CMAKE_INSTALL_INCLUDEDIR}/querist/learner)
querist_install_link(${shared_folder}/docs ${doc_folder}/docs)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME querist)
set(CPACK_PACKAGE_CONTACT "The Querist contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Querist finds the rules of a black box, such as which options of a program go
together, by putting few questions to the program, a person, a table or a gRPC
service. This package has the program, its examples, and the C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The Python helper needs the first two, and a build against the library needs the rest.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-grpcio, python3-protobuf, pkgconf, libgrpc++-dev, \
libprotobuf-dev, protobuf-compiler, protobuf-compiler-grpc, libboost-json1.81-dev, \
libfmt-dev, libsqlite3-dev, libcadical-dev, libgmp-dev, libicu-dev, \
libexpat1-dev, libz3-dev")
# These draw the diagrams, and read .xlsx files.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, python3-openpyxl")
set(CPACK_DEBIAN_PACKAGE_DEPENDS bubblewrap) # The sandbox of programs.
include(CPack)
