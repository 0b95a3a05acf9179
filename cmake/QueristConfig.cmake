# find_package(Querist) gives Querist::Querist, and its parts Querist::Learner and Querist::Formats.
# The libraries are static, so a program links what they depend on.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/QueristTargets.cmake)
