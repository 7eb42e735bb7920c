cmake_minimum_required(VERSION 3.16)
project(gain C CXX)
set(CMAKE_CXX_STANDARD 17)
enable_testing()
find_package(tierparity 0.2 REQUIRED)
add_compile_options(-ffp-contract=off)

add_executable(gain ../library/main.c ../library/gain.c)
target_link_libraries(gain PRIVATE tierparity::dispatch)

# A suite compiles the kernels again, with the test hooks. A project needs one of these four.
add_executable(criterion_suite ../library/test.c ../library/gain.c)
target_link_libraries(criterion_suite PRIVATE tierparity::criterion)
tierparity_discover_tests(criterion_suite TEST_PREFIX criterion:)

add_executable(core_suite ../library/test.c ../library/gain.c)
target_link_libraries(core_suite PRIVATE tierparity::core)
tierparity_discover_tests(core_suite TEST_PREFIX core: PROPERTIES TIMEOUT 300)

find_package(GTest CONFIG)
if(GTest_FOUND)
  include(GoogleTest)
  add_executable(gtest_suite ../library/test_gtest.cpp ../library/gain.c)
  target_link_libraries(gtest_suite PRIVATE tierparity::core GTest::gtest_main)
  gtest_discover_tests(gtest_suite TEST_PREFIX gtest:)
endif()

find_package(Catch2 CONFIG)
if(Catch2_FOUND)
  include("${Catch2_DIR}/Catch.cmake")
  add_executable(catch2_suite ../library/test_catch2.cpp ../library/gain.c)
  target_link_libraries(catch2_suite PRIVATE tierparity::core Catch2::Catch2WithMain)
  catch_discover_tests(catch2_suite TEST_PREFIX catch2:)
endif()
