# make setup      install what the goals after it lack, as in `make setup demo`; alone, what test does
# make            build the module under build/
# make dev        build it quickly, unoptimised and with assertions; `make dev test` tests that build
# make demo       print what meets where
# make test       run the specs; SPECS='spec/world --filter=ray' passes arguments to busted
# make fingerprint  write spec/hosts/fingerprint.txt again, after a change of answers that is meant
# make install    install without LuaRocks; takes PREFIX and DESTDIR
# make dist       write the one-file source and the source rock to build/dist
# make love       build LÖVE's binaries for Windows, Linux and macOS in build/love; needs zig
# make bench      run the benchmarks; BENCH passes arguments to bench/run
# make coverage   show how much of src/ the specs and the test hosts reach (Debian)
# make lint       run the linters and the type checkers (Debian)
# make clean      remove build/
#
# LUA picks the interpreter: lua5.1, luajit, lua5.3 and so on. Where pkg-config knows it by another
# name or not at all, set LUA_CFLAGS too: make test LUA=~/lua/bin/lua LUA_CFLAGS=-I$HOME/lua/include

LUA ?= $(if $(filter love,$(MAKECMDGOALS)),luajit,lua5.4)
LUA_NAME = $(notdir $(LUA))
BUILD ?= build/$(LUA_NAME)
PREFIX ?= /usr/local
CFLAGS ?= -O2

# The shell asks these when a recipe runs, which is after setup.
LUA_CFLAGS ?= $$(pkg-config --cflags $(LUA_NAME))
LUA_VERSION = $$($(LUA) -e 'print((_VERSION:sub(5)))')

LUA_LIBDIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION)
LUA_SHAREDIR ?= $(PREFIX)/share/lua/$(LUA_VERSION)

BREW_FORMULA = $(patsubst lua5.%,lua@5.%,$(LUA_NAME))
ifeq ($(shell uname),Darwin)
  SHARED = -bundle -undefined dynamic_lookup
  # Homebrew keeps all but its newest Lua off the search paths.
  KEG := $(shell brew --prefix 2>/dev/null)/opt/$(BREW_FORMULA)
  export PATH := $(PATH):$(KEG)/bin
  export PKG_CONFIG_PATH := $(PKG_CONFIG_PATH):$(KEG)/lib/pkgconfig
else
  SHARED = -shared
endif

DEV = $(BUILD)/dev
MODULE = $(if $(filter dev,$(MAKECMDGOALS)),$(DEV),$(BUILD))/geom2d.so
SOURCES = $(shell find src -type f)
LUA_FILES = $(shell cd lua && find . -name '*.lua')
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))

# The environment in which Lua finds the module that is a recipe's first prerequisite.
WITH_MODULE = LUA="$(LUA)" \
  LUA_PATH="$(CURDIR)/lua/?.lua;$(CURDIR)/?.lua;$${LUA_PATH:-;}" \
  LUA_CPATH="$(abspath $(<D))/?.so;$${LUA_CPATH:-;}"

# $(call install_lua_files,FOLDER) copies lua/ into that folder.
install_lua_files = for file in $(LUA_FILES); do \
  install -d "$(1)/$${file%/*}" && install -m 644 "lua/$$file" "$(1)/$$file" || exit; done

.PHONY: all dev dev-link always setup demo test fingerprint install dist love bench coverage lint clean
.DELETE_ON_ERROR:

all: $(MODULE)

$(BUILD)/geom2d.so $(BUILD)/bench/geom2d.so: $(SOURCES) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(LUA_CFLAGS) $(CFLAGS) -fPIC $(SHARED) $(LDFLAGS) -o $@ src/geom2d.c -lm

# The development build has an object for each folder of src/. Most of a file's compile time goes on
# the inline functions in its headers, so a whole folder takes little longer than one of its files.
# One lane avoids immintrin.h and the vector kernels; set DEV_LANES to 4, 8 or 16 to work on those.
# DEV_CFLAGS="-Og -g" compiles in half as long again, and gives a faster module.
DEV_LANES ?= 1
DEV_CFLAGS ?= -O0 -g -Wall -Wextra -Wno-unused-function -Werror=implicit-function-declaration \
  -Werror=incompatible-pointer-types
DEV_COMPILE = $(CC) $(CPPFLAGS) $(LUA_CFLAGS) $(DEV_CFLAGS) -fPIC -fvisibility=hidden \
  -DGEOM2D_ASSERT -DGEOM2D_NO_INLINE_HINTS -DGEOM2D_MAX_LANES=$(DEV_LANES)
DEV_FOLDERS = $(sort $(dir $(wildcard src/*/*.c src/*/*/*.c src/*/*/*/*.c)))
DEV_OBJECTS = $(DEV_FOLDERS:src/%/=$(DEV)/%.o)

dev: | $(AFTER_SETUP)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(getconf _NPROCESSORS_ONLN)) dev-link

$(DEV)/geom2d.so: dev ;

dev-link: $(DEV_OBJECTS)
	@$(CC) $(DEV_CFLAGS) $(SHARED) $(LDFLAGS) -o $(DEV)/geom2d.so $^ -lm

# A folder's own date changes when a file joins it or leaves it.
$(DEV_OBJECTS): $(DEV)/%.o: src/% $(DEV)/command
	@echo "compiling $</*.c"
	@mkdir -p $(@D)
	@printf '#include "%s"\n' src/base/platform.h $</*.c | \
	  $(DEV_COMPILE) -MMD -MP -MT $@ -MF $(@:.o=.d) -c -o $@ -x c -

# This file changes only when the compiler or its flags do.
$(DEV)/command: always
	@mkdir -p $(@D)
	@echo $(DEV_COMPILE) | cmp -s - $@ || echo $(DEV_COMPILE) >$@

-include $(wildcard $(DEV_OBJECTS:.o=.d))

demo: $(MODULE)
	@$(WITH_MODULE) $(LUA) examples/demo.lua

test: $(MODULE)
	@$(WITH_MODULE) $(LUA) spec/hosts/run_specs.lua $(SPECS)

fingerprint: $(MODULE)
	@$(WITH_MODULE) $(LUA) spec/hosts/fingerprint_digest.lua >$(BUILD)/fingerprint.txt
	@cp $(BUILD)/fingerprint.txt spec/hosts

# The benchmarks time the module as LuaRocks builds it.
$(BUILD)/bench/geom2d.so: override CFLAGS = -O2
bench: $(BUILD)/bench/geom2d.so
	@$(WITH_MODULE) bench/run $(BENCH)

install: $(MODULE)
	install -d "$(DESTDIR)$(LUA_LIBDIR)"
	install -m 755 $(MODULE) "$(DESTDIR)$(LUA_LIBDIR)"
	$(call install_lua_files,$(DESTDIR)$(LUA_SHAREDIR))

RELEASE = geom2d-$(shell sed -n 's/.* GEOM2D_VERSION "\(.*\)"/\1/p' src/geom2d.h)
ROCKSPEC = $(RELEASE)-1.rockspec
RELEASED = src lua docs examples spec bench packaging Makefile CMakeLists.txt .busted \
  $(ROCKSPEC) README.md CHANGELOG.md LICENSE
# LuaRocks packs and uploads only a rockspec whose URL is absolute, so dist writes one.
DIST_URL ?= file://$(CURDIR)/build/dist
# The scm rockspec has LuaRocks clone this repository.
GIT_URL ?= git+file://$(CURDIR)

dist: build/dist/geom2d.c
	rm -rf build/dist/geom2d-* build/dist/lua
	mkdir build/dist/$(RELEASE) && cp -R $(RELEASED) build/dist/$(RELEASE)
	cd build/dist && tar -czf $(RELEASE).tar.gz --exclude='*.o' $(RELEASE) && rm -r $(RELEASE)
	zip -qj build/dist/$(RELEASE)-1.src.rock $(ROCKSPEC) build/dist/$(RELEASE).tar.gz
	sed '/^-- /d; s|file://build/dist|$(DIST_URL)|' $(ROCKSPEC) >build/dist/$(ROCKSPEC)
	sed '/^-- /d; s|^version = .*|version = "scm-1"|; s|^source = .*|source = { url = "$(GIT_URL)" }|' \
	  $(ROCKSPEC) >build/dist/geom2d-scm-1.rockspec
	@$(call install_lua_files,build/dist/lua)

build/dist/geom2d.c: $(SOURCES) packaging/amalgamate.lua | $(AFTER_SETUP)
	@mkdir -p $(@D)
	cp src/geom2d.h $(@D)
	$(LUA) packaging/amalgamate.lua src >$@

# Each binary's folder is named by LuaJIT's jit.os and jit.arch, which is how the loader finds it.
ZIG ?= zig
LOVE = build/love/geom2d
LOVE_BINARIES ?= Windows-x64/geom2d.dll Linux-x64/geom2d.so Linux-arm64/geom2d.so \
  OSX-x64/geom2d.so OSX-arm64/geom2d.so
LUAJIT_HEADERS ?= $$(pkg-config --variable=includedir luajit)
ZIG_Windows-x64 = -target x86_64-windows-gnu -DLUA_BUILD_AS_DLL build/love/lua51.lib
ZIG_Linux-x64 = -target x86_64-linux-gnu.2.17
ZIG_Linux-arm64 = -target aarch64-linux-gnu.2.17
ZIG_OSX-x64 = -target x86_64-macos.10.13 -undefined dynamic_lookup
ZIG_OSX-arm64 = -target aarch64-macos.11.0 -undefined dynamic_lookup

love: $(addprefix $(LOVE)/,$(LOVE_BINARIES))
	@$(call install_lua_files,build/love)
	cp packaging/love.lua $(LOVE)/init.lua
	cp LICENSE $(LOVE)

$(addprefix $(LOVE)/,$(LOVE_BINARIES)): $(SOURCES) build/love/lua51.lib
	@mkdir -p $(@D)
	$(ZIG) cc -O2 -s -shared -fvisibility=hidden -I"$(LUAJIT_HEADERS)" -o $@ src/geom2d.c \
	  $(ZIG_$(notdir $(@D)))
	@rm -f $(@D)/*.lib

# Windows links against a list of the functions in LÖVE's lua51.dll.
build/love/lua51.lib: | $(AFTER_SETUP)
	@command -v $(ZIG) >/dev/null || { echo "make love needs zig: install it, or set ZIG." >&2; exit 1; }
	@test -e "$(LUAJIT_HEADERS)/lua.h" || { echo "make love needs LuaJIT's headers:" \
	  "run make setup love, or set LUAJIT_HEADERS." >&2; exit 1; }
	@mkdir -p $(@D)
	{ echo EXPORTS; grep -Eoh 'luaL?_[a-z]+|luaopen_[a-z]+' "$(LUAJIT_HEADERS)"/l*.h | sort -u; } >$(@:.lib=.def)
	$(ZIG) dlltool -m i386:x86-64 -D lua51.dll -d $(@:.lib=.def) -l $@

coverage:
	@bash .ci/run coverage

lint:
	@bash .ci/run lint types

clean:
	rm -rf build

APT_HEADERS = $(if $(filter luajit,$(LUA_NAME)),libluajit-5.1-dev,lib$(LUA_NAME)-dev)
HAS_LUA = $(LUA) -v >/dev/null 2>&1
HAS_HEADERS = (echo '\#include <lauxlib.h>' | $(CC) $(CPPFLAGS) $(LUA_CFLAGS) -E -) >/dev/null 2>&1
HAS_BUSTED = $(LUA) -e 'require "busted.runner"' >/dev/null 2>&1
# The specs of examples/lint.lua use these to read maps, and are left pending without them.
HAS_READERS = $(LUA) -l dkjson -l zlib -l mime -l lxp -e '' >/dev/null 2>&1
HAS_ZIP = command -v zip >/dev/null

# $(call unless_for,GOAL) starts a shell test that passes unless setup is asked to prepare that goal.
GOALS = $(or $(filter-out setup,$(MAKECMDGOALS)),test)
unless_for = $(if $(filter $(1),$(GOALS)),false,true)

setup:
	@set -e; apt=; brew=; \
	$(HAS_LUA) || { apt="$(LUA_NAME)"; brew="$(BREW_FORMULA)"; }; \
	$(HAS_HEADERS) || { apt="$$apt $(APT_HEADERS) pkg-config"; brew="$(BREW_FORMULA) pkgconf"; }; \
	$(call unless_for,test) || $(HAS_BUSTED) || { apt="$$apt lua-busted"; brew="$$brew luarocks"; }; \
	$(call unless_for,test) || $(HAS_READERS) || ! command -v apt-get >/dev/null || \
	  apt="$$apt lua-dkjson lua-zlib lua-socket lua-expat"; \
	$(call unless_for,dist) || $(HAS_ZIP) || { apt="$$apt zip"; brew="$$brew zip"; }; \
	if [ -z "$$apt" ]; then \
	  echo "Nothing is missing."; \
	elif command -v apt-get >/dev/null; then \
	  [ "$$(id -u)" = 0 ] && sudo= || sudo=sudo; \
	  $$sudo apt-get update -qq; \
	  $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends $$apt; \
	elif command -v brew >/dev/null; then \
	  brew install $$brew; \
	  $(call unless_for,test) || $(HAS_BUSTED) || luarocks --lua-version="$(LUA_VERSION)" \
	    --lua-dir="$$(brew --prefix $(BREW_FORMULA))" --tree="$$(brew --prefix)" install busted; \
	else \
	  echo "Install these, which go by Debian's names here, and run make again:" $$apt >&2; \
	  exit 1; \
	fi
