-- Boxwright's native library, through LuaJIT's FFI. Its declarations are read from its own header.

local ffi = require("ffi")

-- The FFI has no preprocessor, and needs none of what that would do here.
ffi.cdef((love.filesystem.read("boxwright.h"):gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
local file = ({ Windows = "boxwright_engine.dll", OSX = "libboxwright_engine.dylib" })[ffi.os]
local C = ffi.load(love.filesystem.getSource() .. "/" .. (file or "libboxwright_engine.so"))

local boxwright = { C = C }

---@return string
function boxwright.reply()
  return ffi.string(C.bw_reply(), C.bw_reply_length())
end

---A copy of the reply as an array from 0, and its length.
---@param struct string
---@return ffi.cdata*, integer
local function replied(struct)
  local count = tonumber(C.bw_reply_length()) / ffi.sizeof(struct)
  local array = ffi.new(struct .. "[?]", count)
  ffi.copy(array, C.bw_reply(), C.bw_reply_length())
  return array, count
end

---@param pack string The bytes of project.pack.
---@return ffi.cdata*
function boxwright.project(pack)
  local project = C.bw_project_load(pack, #pack)
  assert(project ~= nil, boxwright.reply())
  return ffi.gc(project, C.bw_project_free)
end

---@param project ffi.cdata*
---@param sort "level"|"sprite"
---@return table<integer, string> # By their places, from 0.
function boxwright.names(project, sort)
  local names = {}
  for place = 0, tonumber(C["bw_project_" .. sort .. "_count"](project)) - 1 do
    C["bw_project_" .. sort .. "_name"](project, place)
    names[place] = boxwright.reply()
  end
  return names
end

---@param project ffi.cdata*
---@param level string
---@return ffi.cdata*
function boxwright.game(project, level)
  local game = C.bw_game_new(project, level, #level)
  assert(game ~= nil, boxwright.reply())
  return ffi.gc(game, C.bw_game_free)
end

---@param game ffi.cdata*
---@return ffi.cdata*|nil
function boxwright.beyond(game)
  local beyond = C.bw_game_beyond(game)
  return beyond ~= nil and ffi.gc(beyond, C.bw_game_free) or nil
end

---@param game ffi.cdata*
---@return {x: integer, y: integer, w: integer, h: integer}
function boxwright.view(game)
  C.bw_game_view(game)
  local rects = replied("bw_rect")
  return { x = rects[0].x, y = rects[0].y, w = rects[0].w, h = rects[0].h }
end

---@param game ffi.cdata*
---@param view {x: integer, y: integer, w: integer, h: integer}
---@return ffi.cdata*, integer
function boxwright.pieces(game, view)
  C.bw_game_pieces(game, view.x, view.y, view.w, view.h)
  return replied("bw_piece")
end

return boxwright
