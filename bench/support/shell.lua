-- Running other programs.
local shell = {}

--- Where downloads and binaries go.
shell.FOLDER = "build/bench"

--- Runs a command, in which `$OUT` is that folder, and raises if it fails.
---@param command string
function shell.run(command)
  local status = os.execute(("OUT=%s; mkdir -p $OUT && { %s; }"):format(shell.FOLDER, command))
  assert(status == true or status == 0, "failed: " .. command)
end

--- Runs a command that makes a file, unless the file is newer than all in a folder.
---@param file string
---@param folder string
---@param command string
function shell.make(file, folder, command)
  shell.run(('[ -e %s ] && [ -z "$(find %s -newer %s)" ] || { %s; }'):format(file, folder, file, command))
end

--- Compiles a file of bench/native, unless its binary is newer than all in that folder.
---@param source string
---@param binary string
---@param compiler string with its options
---@param libraries? string
---@return string path
function shell.build(source, binary, compiler, libraries)
  local to = shell.FOLDER .. "/" .. binary
  shell.make(to, "bench/native", ("%s -o %s bench/native/%s %s"):format(compiler, to, source, libraries or ""))
  return to
end

--- The same for a file that calls geom2d. That is an object of its own, as in a user's program, so
--- none of it is inlined into the timers.
---@param source string
---@param binary string
---@param compiler string with its options
---@param libraries? string
---@return string path
function shell.build_with_geom2d(source, binary, compiler, libraries)
  shell.make("$OUT/geom2d.o", "src", "${CC:-cc} -O2 -DGEOM2D_NO_LUA -c -o $OUT/geom2d.o src/geom2d.c")
  shell.run(("[ $OUT/%s -nt $OUT/geom2d.o ] || rm -f $OUT/%s"):format(binary, binary))
  return shell.build(source, binary, compiler .. " -Isrc", "$OUT/geom2d.o " .. (libraries or ""))
end

return shell
