-- Applies the options that go by a piece's labels: whether it is loaded, on which mask, and whether it is one-way.
-- Labels come nearest first: its object's, its collision shape's, its tile's, its layer's, and those of its groups.
local choice = {}

---The bits that are in either mask. Lua 5.1 has no operator for it.
---@param a integer
---@param b integer
---@return integer
local function union(a, b)
  local both, bit = 0, 1
  for _ = 1, 32 do
    both, bit = both + ((a % (2 * bit) >= bit or b % (2 * bit) >= bit) and bit or 0), 2 * bit
  end
  return both
end

---What two entries of the options come to, where nil says nothing, false leaves out, and true is the layer's mask.
---@param so_far? integer|false
---@param entry? integer|boolean
---@param layer_mask integer
---@return integer|false|nil
local function combine(so_far, entry, layer_mask)
  if entry == nil then
    return so_far
  elseif entry == false or so_far == false then
    return false
  end
  local mask = entry == true and layer_mask or entry --[[@as integer]]
  return so_far and union(so_far, mask) or mask
end

---Whether any label has a property true. A false one denies nothing, since Tiled writes that for each box that is
---not ticked. Old maps have only text for values.
---@param labels geom2d.tiled.Label[]
---@param name string
---@return boolean
local function is_true(labels, name)
  for _, label in ipairs(labels) do
    local value = label.properties[name]
    if value == true or value == "true" then
      return true
    end
  end
  return false
end

---A piece's mask, or false to leave it out.
---@param options geom2d.tiled.Settings
---@param labels geom2d.tiled.Label[]
---@param layer_mask integer
---@return integer|false
function choice.mask(options, labels, layer_mask)
  if not options.classes and not options.properties then
    return layer_mask
  end
  local classes, properties, mask = options.classes or {}, options.properties or {}, nil
  for _, label in ipairs(labels) do
    if mask == nil and label.class ~= "" then
      mask = combine(nil, classes[label.class], layer_mask)
    end
  end
  for name, entry in pairs(properties) do
    if is_true(labels, name) then
      mask = combine(mask, entry, layer_mask)
    end
  end
  if mask == nil then
    mask = combine(combine(nil, classes["*"], layer_mask), properties["*"], layer_mask)
  end
  return mask or false
end

---@param label geom2d.tiled.Label
---@param name string
---@return boolean
local function is_called(label, name)
  for _, its_name in ipairs(label.names or {}) do
    if its_name == name then
      return true
    end
  end
  return label.class == name
end

---The side on which a piece blocks, if it is one-way. The nearest label that speaks of a name decides: by its
---class, its layer's name, or a property.
---@param options geom2d.tiled.Settings
---@param labels geom2d.tiled.Label[]
---@return geom2d.Point?
function choice.side(options, labels)
  for _, entry in ipairs(options.one_way) do
    for _, label in ipairs(labels) do
      local property = label.properties[entry.name]
      if property == false or property == "false" then
        break
      elseif property or is_called(label, entry.name) then
        return entry.side
      end
    end
  end
end

return choice
