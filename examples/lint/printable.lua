-- Makes text from a map safe to print. A name could otherwise break a line, steer the terminal, or reorder or hide
-- the words beside it, and so forge a report.

local UNSAFE = {
  { 0x0000, 0x001F }, { 0x007F, 0x009F }, -- controls
  { 0x061C, 0x061C }, { 0x200E, 0x200F }, -- marks of direction
  { 0x2028, 0x202E }, -- separators of lines and paragraphs; embeddings and overrides of direction
  { 0x2066, 0x206F }, -- isolates of direction, and controls of mirroring and shaping
  { 0xFEFF, 0xFEFF }, { 0xFFF9, 0xFFFB }, { 0xE0000, 0xE007F }, -- a byte order mark, annotations and tags, all unseen
  { 0xD800, 0xDFFF }, { 0x110000, math.huge }, -- no characters
}

-- By the length of a character in UTF-8: the marker in its first byte, and the least code that needs that length.
local MARKERS, LEAST_CODES = { 0, 0xC0, 0xE0, 0xF0 }, { 0, 0x80, 0x800, 0x10000 }

---@param bytes string A first byte, and the continuation bytes that follow it.
---@return boolean
local function is_safe(bytes)
  local first = bytes:byte()
  local length = first < 0x80 and 1 or first < 0xE0 and 2 or first < 0xF0 and 3 or 4
  if #bytes ~= length then
    return false
  end
  local code = first - MARKERS[length]
  for i = 2, length do
    code = 64 * code + bytes:byte(i) - 0x80
  end
  for _, range in ipairs(UNSAFE) do
    if code >= range[1] and code <= range[2] then
      return false
    end
  end
  return code >= LEAST_CODES[length]
end

---Puts `?` for each unsafe character, and for bytes that are not UTF-8.
---@param text string
---@return string
return function(text)
  return (text:gsub("[^ -~][\128-\191]*", function(bytes)
    return not is_safe(bytes) and "?"
  end))
end
