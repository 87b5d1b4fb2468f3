# Builds and runs geom2d on GitHub's Linux, macOS and Windows machines. The whole of CI is .ci/run.
name: hosts

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  specs:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        lua: [lua5.4, luajit]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make setup test LUA=${{ matrix.lua }}

  c:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Build the C example
        run: |
          mkdir -p build/game
          cat >build/game/CMakeLists.txt <<'END'
          cmake_minimum_required(VERSION 3.16)
          project(game C)
          set(CMAKE_C_STANDARD 11)
          set(CMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE ${PROJECT_BINARY_DIR})
          add_subdirectory(../.. geom2d)
          add_executable(dungeon ../../examples/dungeon.c)
          target_link_libraries(dungeon PRIVATE geom2d::core)
          END
          cmake -S build/game -B build/c -DCMAKE_BUILD_TYPE=Release
          cmake --build build/c --config Release
      - name: Compare what it prints
        run: build/c/dungeon | diff --strip-trailing-cr - spec/c/examples/dungeon.txt

  windows-module:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install Lua
        run: vcpkg install 'lua[tools]:x64-windows'
      - name: Build the module with Visual C++
        run: |
          cmake -B build/module -DCMAKE_PREFIX_PATH="$VCPKG_INSTALLATION_ROOT/installed/x64-windows"
          cmake --build build/module --config Release --target geom2d
      - name: Compare its answers with those on Linux
        env:
          LUA_PATH: lua/?.lua;?.lua
          LUA_CPATH: build/module/Release/?.dll
        run: |
          "$VCPKG_INSTALLATION_ROOT/installed/x64-windows/tools/lua/lua.exe" spec/hosts/fingerprint_digest.lua |
            diff --strip-trailing-cr - spec/hosts/fingerprint.txt
