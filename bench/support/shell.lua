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

--- Compiles a file of bench/native, unless its binary is newer.
---@param source string
---@param binary string
---@param compiler string with its options
---@param libraries? string
---@return string path
function shell.build(source, binary, compiler, libraries)
  local from, to = "bench/native/" .. source, shell.FOLDER .. "/" .. binary
  shell.run(("[ %s -nt %s ] || %s -o %s %s %s"):format(to, from, compiler, to, from, libraries or ""))
  return to
end

return shell
