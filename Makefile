# make setup      install what is missing: Lua, its headers and busted
# make            build the module under build/
# make demo       print what meets where
# make test       run the specs; SPECS='spec/world --filter=ray' passes arguments to busted
# make install    install without LuaRocks; takes PREFIX and DESTDIR
# make bench      run the benchmarks; BENCH passes arguments to bench/run
# make coverage   show how much of src/ the specs and the test hosts reach (Debian)
# make lint       run the linters and the type checkers (Debian)
# make clean      remove build/
#
# LUA picks the interpreter: lua5.1, luajit, lua5.3 and so on. Where pkg-config knows it by another
# name or not at all, set LUA_CFLAGS too: make test LUA=~/lua/bin/lua LUA_CFLAGS=-I$HOME/lua/include

LUA ?= lua5.4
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

MODULE = $(BUILD)/geom2d.so
SOURCES = $(shell find src -type f)
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))

# The environment in which Lua finds the module that is a recipe's first prerequisite.
WITH_MODULE = LUA="$(LUA)" \
  LUA_PATH="$(CURDIR)/lua/?.lua;$(CURDIR)/?.lua;$${LUA_PATH:-;}" \
  LUA_CPATH="$(abspath $(<D))/?.so;$${LUA_CPATH:-;}"

.PHONY: all setup demo test install bench coverage lint clean
.DELETE_ON_ERROR:

all: $(MODULE)

$(MODULE) $(BUILD)/bench/geom2d.so: $(SOURCES) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(LUA_CFLAGS) $(CFLAGS) -fPIC $(SHARED) $(LDFLAGS) -o $@ src/geom2d.c -lm

demo: $(MODULE)
	@$(WITH_MODULE) $(LUA) examples/demo.lua

test: $(MODULE)
	@$(WITH_MODULE) $(LUA) spec/hosts/run_specs.lua $(SPECS)

# The benchmarks time the module as LuaRocks builds it.
$(BUILD)/bench/geom2d.so: override CFLAGS = -O2
bench: $(BUILD)/bench/geom2d.so
	@$(WITH_MODULE) bench/run $(BENCH)

install: $(MODULE)
	install -d "$(DESTDIR)$(LUA_LIBDIR)" "$(DESTDIR)$(LUA_SHAREDIR)/geom2d"
	install -m 755 $(MODULE) "$(DESTDIR)$(LUA_LIBDIR)"
	install -m 644 lua/geom2d/*.lua "$(DESTDIR)$(LUA_SHAREDIR)/geom2d"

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

setup:
	@set -e; apt=; brew=; \
	$(HAS_LUA) || { apt="$(LUA_NAME)"; brew="$(BREW_FORMULA)"; }; \
	$(HAS_HEADERS) || { apt="$$apt $(APT_HEADERS) pkg-config"; brew="$(BREW_FORMULA) pkgconf"; }; \
	$(HAS_BUSTED) || { apt="$$apt lua-busted"; brew="$$brew luarocks"; }; \
	if [ -z "$$apt" ]; then \
	  echo "$(LUA_NAME), its headers and busted are installed."; \
	elif command -v apt-get >/dev/null; then \
	  [ "$$(id -u)" = 0 ] && sudo= || sudo=sudo; \
	  $$sudo apt-get update -qq; \
	  $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends $$apt; \
	elif command -v brew >/dev/null; then \
	  brew install $$brew; \
	  $(HAS_BUSTED) || luarocks --lua-version="$(LUA_VERSION)" \
	    --lua-dir="$$(brew --prefix $(BREW_FORMULA))" --tree="$$(brew --prefix)" install busted; \
	else \
	  echo "Install these, which go by Debian's names here, and run make again:" $$apt >&2; \
	  exit 1; \
	fi
