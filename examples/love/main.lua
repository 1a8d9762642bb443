-- A game that LÖVE draws and Boxwright's native library plays. docs/reference/export.md says how to run it.
--
-- `love . LEVEL` begins at that level. `love . LEVEL REPLAY.ron` plays a replay at once, prints how it ends, and quits.

local bit = require("bit")
local boxwright = require("boxwright")
local C = boxwright.C

local TICK = 1 / 60
local KEYS = { Left = "left", Right = "right", Up = "up", Down = "down", Jump = "space", Fire = "x", Dash = "c" }
local OUTCOMES = { [0] = "running", "won", "died", "fell", "crushed" }
local COLORS = { [C.BW_PLATFORM] = { 0.36, 0.44, 0.69 }, [C.BW_GOAL] = { 0.48, 0.88, 0.29, 0.6 } }

local project = boxwright.project((love.filesystem.read("game/project.pack")))
local levels = boxwright.names(project, "level")
local sprites = boxwright.names(project, "sprite")
local sheets = {}
local game
-- Seconds that have not been played yet.
local owed = 0

---@param is_held fun(button: string): boolean
---@return integer
local function buttons(is_held)
  local held = 0
  for button in pairs(KEYS) do
    held = held + (is_held(button) and C["BW_" .. button:upper()] or 0)
  end
  return held
end

---@param file string
local function play_replay(file)
  for ticks, names in assert(io.open(file)):read("*a"):gmatch("%((%d+), %[(.-)%]%)") do
    for _ = 1, tonumber(ticks) do
      C.bw_game_tick(game, buttons(function(button) return names:find(button) ~= nil end))
    end
  end
  love.draw()
  local outcome = OUTCOMES[C.bw_game_outcome(game)]
  print(("%s on tick %d at %d, %d"):format(outcome, C.bw_game_ticks(game), C.bw_game_x(game), C.bw_game_y(game)))
  love.event.quit()
end

---@param arguments string[]
function love.load(arguments)
  love.graphics.setDefaultFilter("nearest")
  love.graphics.setBackgroundColor(0.1, 0.11, 0.2)
  game = boxwright.game(project, arguments[1] or levels[0])
  if arguments[2] then
    play_replay(arguments[2])
  end
end

---@param seconds number
function love.update(seconds)
  owed = math.min(owed + seconds, 0.25)
  while owed >= TICK do
    owed = owed - TICK
    C.bw_game_tick(game, buttons(function(button) return love.keyboard.isDown(KEYS[button]) end))
    game = boxwright.beyond(game) or game
  end
end

---After the end, Space goes to the next level or back to the last checkpoint.
---@param key string
function love.keypressed(key)
  local outcome = C.bw_game_outcome(game)
  if key == "space" and outcome == C.BW_WON then
    game = boxwright.game(project, levels[tonumber(C.bw_game_level(game)) + 1] or levels[0])
  elseif key == "space" and outcome ~= C.BW_RUNNING then
    C.bw_game_restart(game)
  end
end

---@param piece ffi.cdata*
local function fill(piece)
  local x, y, w, h = piece.rect.x, piece.rect.y, piece.rect.w, piece.rect.h
  local is_hazard = piece.sort == C.BW_ZONE and piece.kind == C.BW_HAZARD
  love.graphics.setColor(is_hazard and { 0.84, 0.37, 0 } or COLORS[piece.sort] or { 0.25, 0.88, 0.82, 0.4 })
  if piece.slope == C.BW_NO_SLOPE then
    love.graphics.rectangle("fill", x, y, w, h)
  else
    local corner_x = (piece.slope == C.BW_BOTTOM_RIGHT or piece.slope == C.BW_TOP_RIGHT) and x + w or x
    local corner_y = (piece.slope == C.BW_BOTTOM_RIGHT or piece.slope == C.BW_BOTTOM_LEFT) and y + h or y
    love.graphics.polygon("fill", corner_x, y, corner_x, y + h, 2 * x + w - corner_x, corner_y)
  end
  love.graphics.setColor(1, 1, 1)
end

---@param piece ffi.cdata*
local function show(piece)
  local x, y, w, h = piece.rect.x, piece.rect.y, piece.rect.w, piece.rect.h
  local sheet = sheets[piece.sprite] or love.graphics.newImage("game/sprites/" .. sprites[piece.sprite] .. ".png")
  sheets[piece.sprite] = sheet
  local quad = love.graphics.newQuad(piece.source_x, piece.source_y, w, h, sheet)
  local across = bit.band(piece.flips, C.BW_FLIP_X) == 0 and 1 or -1
  local down = bit.band(piece.flips, C.BW_FLIP_Y) == 0 and 1 or -1
  if bit.band(piece.flips, C.BW_FLIP_DIAGONAL) == 0 then
    love.graphics.draw(sheet, quad, x + w / 2, y + h / 2, 0, across, down, w / 2, h / 2)
  else
    -- A flip on the diagonal is a quarter turn and a mirroring.
    love.graphics.draw(sheet, quad, x + w / 2, y + h / 2, math.pi / 2, down, -across, w / 2, h / 2)
  end
end

function love.draw()
  local view = boxwright.view(game)
  love.graphics.push()
  love.graphics.scale(math.min(love.graphics.getWidth() / view.w, love.graphics.getHeight() / view.h))
  love.graphics.translate(-view.x, -view.y)
  local pieces, count = boxwright.pieces(game, view)
  for at = 0, count - 1 do
    local piece = pieces[at]
    local is_filled = piece.sort == C.BW_PLATFORM or piece.sort == C.BW_ZONE or piece.sort == C.BW_GOAL
    local draw = (is_filled or piece.source_x < 0) and fill or show
    draw(piece)
  end
  love.graphics.pop()
  local outcome = OUTCOMES[C.bw_game_outcome(game)]
  local status = ("%s   pickups %d"):format(levels[tonumber(C.bw_game_level(game))], C.bw_game_pickups(game))
  love.graphics.print(outcome == "running" and status or ("You %s. Space goes on."):format(outcome), 12, 8, 0, 2)
end
