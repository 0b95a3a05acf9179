# Generates the messages and the stubs of proto/querist/v1/ into querist_proto.

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB contracts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/querist/v1/*.proto)
set(stubs "")
foreach(contract IN LISTS contracts)
  cmake_path(GET contract STEM stem)
  set(base ${generated}/querist/v1/${stem})
  add_custom_command(
    OUTPUT ${base}.pb.cc ${base}.pb.h ${base}.grpc.pb.cc ${base}.grpc.pb.h
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto --cpp_out=${generated}
      --grpc_out=${generated} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
      ${contract}
    DEPENDS ${contracts} VERBATIM)
  list(APPEND stubs ${base}.pb.cc ${base}.grpc.pb.cc)
endforeach()

add_custom_target(querist_stubs DEPENDS ${stubs})
add_dependencies(querist_proto querist_stubs)
target_sources(querist_proto PRIVATE ${stubs})
set_source_files_properties(${stubs} PROPERTIES COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(querist_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(querist_proto PUBLIC protobuf::libprotobuf gRPC::grpc++)
