extends Node2D
## Moves the view, and decides what comes of what the player meets.
##
## Start the game with `-- --trace`, and it prints one attempt as a trace for Boxwright.

const BoxedSprite := preload("boxed_sprite.gd")
const Player := preload("player.gd")
const ACTIONS: Array[String] = ["left", "right", "up", "down", "jump", "fire", "dash"]
## Areas learn what they overlap only after this many ticks.
const SETTLING := 3

## Where the player begins in the next scene, if not at its start.
static var entrance := Vector2.INF

@export var size := Vector2.ONE
@export var view := Vector2.ONE
## How fast the view moves right, taking the player along. At 0 it follows the player.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var scroll := 0.0
@export_file("*.tscn") var next_level := ""

var pickups := 0

var _tick := 0
var _restart_at := entrance
var _has_left_exits := false
var _is_traced := "--trace" in OS.get_cmdline_user_args()

@onready var player: Player = $Player
@onready var _camera: Camera2D = $Camera


func _ready() -> void:
	get_window().content_scale_size = view
	if entrance.is_finite():
		player.position = entrance
	for kind: String in ["Frame", "Death", "Bonus"]:
		if player.sprite.boxes(kind):
			player.sprite.boxes(kind).monitoring = true
	_camera.position.x = player.position.x - view.x / 4.0
	_move_view(0.0)
	_log("")


func _physics_process(delta: float) -> void:
	_tick += 1
	_move_view(delta)
	for area: Area2D in _met_by("Bonus"):
		_collect(area)
	if _met_by("Death").any(_harms):
		_end("died", scene_file_path, _restart_at)
	elif player.position.y >= size.y:
		_end("fell", scene_file_path, _restart_at)
	elif not _visit_zones():
		_log("")


func _move_view(delta: float) -> void:
	var last := (size - view).max(Vector2.ZERO)
	var wanted := player.position + (player.sprite.size - view) / 2.0
	if scroll > 0.0:
		wanted.x = _camera.position.x + scroll * delta
	_camera.position = wanted.clamp(Vector2.ZERO, last)
	player.drift = scroll if _camera.position.x < last.x else 0.0
	var room := Rect2(_camera.position, view) if scroll > 0.0 else Rect2(Vector2.ZERO, size)
	player.position.x = clampf(player.position.x, room.position.x, room.end.x - player.sprite.size.x)


func _met_by(kind: String) -> Array[Area2D]:
	var none: Array[Area2D] = []
	return player.sprite.boxes(kind).get_overlapping_areas() if player.sprite.boxes(kind) else none


func _harms(area: Area2D) -> bool:
	var thing := area.owner as BoxedSprite
	if thing and thing.is_in_group("virus"):
		return area in [thing.boxes_or_frame("Death"), thing.boxes("Attack")]
	return area.is_in_group("hazard")


func _collect(area: Area2D) -> void:
	var thing := area.owner as BoxedSprite
	if not (thing and thing.is_in_group("pickup") and area == thing.boxes_or_frame("Bonus")):
		return
	pickups += 1
	thing.queue_free()
	if thing.has_meta("key"):
		for door: Node in find_children("*", "StaticBody2D"):
			if door.has_meta("lock") and door.get_meta("lock") == thing.get_meta("key"):
				door.queue_free()


## Says whether the level has ended.
func _visit_zones() -> bool:
	var is_in_exit := false
	for zone: Area2D in _met_by("Frame"):
		var is_exit := zone.is_in_group("exit")
		var is_goal: bool = zone.is_in_group("goal") and pickups >= zone.get_meta("needs", 0)
		is_in_exit = is_in_exit or is_exit
		if is_goal or (is_exit and _has_left_exits):
			var x: float = zone.get_meta("at_x", INF)
			var y: float = zone.get_meta("at_y", INF)
			var scene: String = zone.get_meta("scene", next_level)
			_end("won", scene, Vector2(x, y))
			return true
		if zone.is_in_group("checkpoint"):
			var middle: Node2D = zone.get_node("Shape")
			_restart_at = zone.position + (middle.position - player.sprite.size / 2.0) * Vector2(1, 2)
	_has_left_exits = _has_left_exits or (_tick > SETTLING and not is_in_exit)
	return false


func _end(event: String, scene: String, at: Vector2) -> void:
	_log(event)
	set_physics_process(false)
	entrance = at
	if _is_traced:
		get_tree().quit()
	else:
		get_tree().change_scene_to_file.call_deferred(scene)


func _log(event: String) -> void:
	if _is_traced:
		var held := ACTIONS.filter(Input.is_action_pressed)
		var row := {"tick": _tick, "x": player.position.x, "y": player.position.y, "buttons": held}
		print(JSON.stringify(row.merged({"frame": player.sprite.frame, "event": event})))
