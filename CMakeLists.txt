# Three targets:
#   geom2d::core    the C interface alone, which needs no Lua; `cmake --install` installs it
#   geom2d::static  the C interface and the Lua module, for a host that calls luaopen_geom2d itself
#   geom2d          the module that `require` loads, geom2d.so or geom2d.dll
#
# If the project has its own Lua, set GEOM2D_LUA to that target. Otherwise CMake looks for one, and
# leaves out the last two targets if there is none.
cmake_minimum_required(VERSION 3.16)
project(geom2d C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" geom2d_is_top)
option(GEOM2D_INSTALL "Install geom2d::core as a package for find_package" ${geom2d_is_top})

# Targets are linked with the plain form of target_link_libraries. LÖVR uses that on its plugins, and
# CMake lets no target have both forms.
function(geom2d_add_library target type)
  add_library(${target} ${type} EXCLUDE_FROM_ALL src/geom2d.c)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  # These come after the project's own flags, and so undo its fast-math.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
      $<$<STREQUAL:$<CONFIG>,>:-O2>)
  endif()
  if(NOT WIN32) # Visual C++'s libraries have no m.lib, and plain clang may link with those
    target_link_libraries(${target} m)
  endif()
  if(type STREQUAL "STATIC")
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_compile_definitions(${target} PUBLIC GEOM2D_API=)
  endif()
endfunction()

geom2d_add_library(geom2d_core STATIC)
add_library(geom2d::core ALIAS geom2d_core)
target_compile_definitions(geom2d_core PUBLIC GEOM2D_NO_LUA)

if(GEOM2D_INSTALL)
  include(CMakePackageConfigHelpers)
  include(GNUInstallDirs)
  file(STRINGS src/geom2d.h version REGEX "^#define GEOM2D_VERSION ")
  string(REGEX MATCH "[0-9]+\\.[0-9.]+" version "${version}")
  write_basic_package_version_file(${PROJECT_BINARY_DIR}/geom2d-config-version.cmake
    VERSION ${version} COMPATIBILITY SameMajorVersion)

  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/geom2d)
  set_target_properties(geom2d_core PROPERTIES EXPORT_NAME core EXCLUDE_FROM_ALL OFF)
  install(TARGETS geom2d_core EXPORT geom2d INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES src/geom2d.h TYPE INCLUDE)
  install(EXPORT geom2d FILE geom2d-config.cmake NAMESPACE geom2d:: DESTINATION ${package})
  install(FILES ${PROJECT_BINARY_DIR}/geom2d-config-version.cmake DESTINATION ${package})
endif()

if(LOVR)
  set(GEOM2D_LUA ${LOVR_LUA})
  set(LOVR_PLUGIN_TARGETS geom2d)
elseif(NOT GEOM2D_LUA)
  find_package(Lua QUIET)
  if(NOT LUA_FOUND)
    message(STATUS "geom2d found no Lua, so its only target is geom2d::core")
    return()
  endif()
  set(GEOM2D_LUA ${LUA_LIBRARIES})
  set(geom2d_lua_headers ${LUA_INCLUDE_DIR})
endif()

geom2d_add_library(geom2d_static STATIC)
add_library(geom2d::static ALIAS geom2d_static)
target_include_directories(geom2d_static PUBLIC ${geom2d_lua_headers})
target_link_libraries(geom2d_static ${GEOM2D_LUA})

geom2d_add_library(geom2d MODULE)
set_target_properties(geom2d PROPERTIES PREFIX "")
target_include_directories(geom2d PRIVATE ${geom2d_lua_headers})
if(geom2d_is_top OR LOVR)
  set_target_properties(geom2d PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

# The errors of LuaJIT, and of a Lua that is compiled as C++, unwind through the module's frames.
if(NOT MSVC AND NOT EMSCRIPTEN)
  target_compile_options(geom2d_static PRIVATE -fexceptions)
  target_compile_options(geom2d PRIVATE -fexceptions)
endif()

# A module must use its host's Lua, not a second copy. Only these linkers need to be shown it.
if(WIN32 OR ANDROID)
  target_link_libraries(geom2d ${GEOM2D_LUA})
elseif(TARGET "${GEOM2D_LUA}")
  target_include_directories(geom2d PRIVATE
    $<TARGET_PROPERTY:${GEOM2D_LUA},INTERFACE_INCLUDE_DIRECTORIES>)
endif()
if(APPLE)
  target_link_options(geom2d PRIVATE -undefined dynamic_lookup)
endif()
