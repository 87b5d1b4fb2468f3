# Two targets:
#   geom2d          the module that `require` loads, geom2d.so or geom2d.dll
#   geom2d::static  a library for a host that calls luaopen_geom2d itself
#
# If the project has its own Lua, set GEOM2D_LUA to that target. Otherwise CMake looks for one.
cmake_minimum_required(VERSION 3.16)
project(geom2d C)

if(LOVR)
  set(GEOM2D_LUA ${LOVR_LUA})
  set(LOVR_PLUGIN_TARGETS geom2d)
elseif(NOT GEOM2D_LUA)
  find_package(Lua REQUIRED)
  include_directories(${LUA_INCLUDE_DIR})
  set(GEOM2D_LUA ${LUA_LIBRARIES})
endif()

add_library(geom2d MODULE src/geom2d.c)
add_library(geom2d_static STATIC EXCLUDE_FROM_ALL src/geom2d.c)
add_library(geom2d::static ALIAS geom2d_static)
set_target_properties(geom2d PROPERTIES PREFIX "")
set_target_properties(geom2d geom2d_static PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)

target_include_directories(geom2d_static INTERFACE src)
target_compile_definitions(geom2d_static PUBLIC GEOM2D_API=)
target_link_libraries(geom2d_static PRIVATE ${GEOM2D_LUA})

# A module must use its host's Lua, not a second copy. Only these linkers need to be shown it.
if(WIN32 OR ANDROID)
  target_link_libraries(geom2d PRIVATE ${GEOM2D_LUA})
elseif(TARGET "${GEOM2D_LUA}")
  target_include_directories(geom2d PRIVATE
    $<TARGET_PROPERTY:${GEOM2D_LUA},INTERFACE_INCLUDE_DIRECTORIES>)
endif()
if(APPLE)
  target_link_options(geom2d PRIVATE -undefined dynamic_lookup)
endif()

foreach(target geom2d geom2d_static)
  # These come after the project's own flags, and so undo its fast-math.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
      $<$<STREQUAL:$<CONFIG>,>:-O2>)
    target_link_libraries(${target} PRIVATE m)
  endif()
endforeach()

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT LOVR)
  set_target_properties(geom2d PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
