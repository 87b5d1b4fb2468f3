-- Recorded input, as text. Each word is the keys that are held, of L, R, D and J, and for how many frames.
local replay = {}

local KEYS = { { "L", "left" }, { "R", "right" }, { "D", "down" }, { "J", "jump" } }

---@param text string
---@return platformer.Input[] inputs One for each frame.
function replay.read(text)
  local inputs = {}
  for letters, frames in text:gmatch "(%u*)(%d+)" do
    local input = {}
    for _, key in ipairs(KEYS) do
      input[key[2]] = letters:find(key[1]) ~= nil
    end
    for _ = 1, tonumber(frames) do
      inputs[#inputs + 1] = input
    end
  end
  return inputs
end

---@param inputs platformer.Input[]
---@return string
function replay.write(inputs)
  local words, held, frames = {}, nil, 0
  for _, input in ipairs(inputs) do
    local letters = ""
    for _, key in ipairs(KEYS) do
      letters = letters .. (input[key[2]] and key[1] or "")
    end
    frames = letters == held and frames + 1 or 1
    words[#words + (frames == 1 and 1 or 0)], held = letters .. frames, letters
  end
  return table.concat(words, " ") .. "\n"
end

return replay
