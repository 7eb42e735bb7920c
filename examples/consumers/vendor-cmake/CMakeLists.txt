cmake_minimum_required(VERSION 3.19)
project(gain C)
enable_testing()

# Builds the copy in third_party/tierparity, once, when this project is configured.
set(vendored "${CMAKE_CURRENT_BINARY_DIR}/tierparity")
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  "${CMAKE_CURRENT_SOURCE_DIR}/third_party/tierparity/bootstrap" vendor "${vendored}"
  --without-criterion)
find_package(tierparity REQUIRED PATHS "${vendored}" NO_DEFAULT_PATH)

add_executable(suite ../library/test.c ../library/gain.c)
target_compile_options(suite PRIVATE -ffp-contract=off)
target_link_libraries(suite PRIVATE tierparity::core)
tierparity_discover_tests(suite)
