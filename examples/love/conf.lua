---@param settings table
function love.conf(settings)
  settings.window.title = "Boxwright in LÖVE"
  settings.window.width = 1280
  settings.window.height = 720
  settings.window.resizable = true
  settings.modules.audio = false
end
