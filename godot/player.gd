extends CharacterBody2D
## Runs and jumps with the numbers that were tuned in Boxwright, by Godot's own physics.
##
## It leaves out wall moves, dashes, stomps, climbing, crouching, swimming, attacks, shots,
## health and shields, and does not step onto ledges or slide round corners.

const BoxedSprite := preload("boxed_sprite.gd")

@export_group("Running", "")
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var run_speed := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var accel := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var brake := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var air_accel := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var air_brake := 0.0
@export_group("Jumping", "")
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var jump_speed := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var gravity := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var fall_gravity := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var max_fall := 0.0
## What the upward speed is multiplied by when Jump is let go.
@export var jump_cut := 1.0
@export var coyote_ticks := 0
@export var buffer_ticks := 0
@export var air_jumps := 0

## The speed that a scrolling level adds.
var drift := 0.0

var _speed := 0.0
var _coyote := 0
var _buffer := 0
var _air_jumps_used := 0
var _can_cut := false
var _ground: Node

@onready var sprite: BoxedSprite = $Sprite


func _ready() -> void:
	apply_floor_snap()


func _physics_process(delta: float) -> void:
	_run(delta)
	_jump_or_fall(delta)
	velocity.x = _speed + drift
	move_and_slide()
	if is_on_wall() and get_wall_normal().x * _speed < 0.0:
		_speed = 0.0
	_ground = _find_ground()
	if not is_on_floor():
		sprite.play("jump" if velocity.y < 0.0 else "fall")
	else:
		sprite.play("run" if _speed + drift != 0.0 else "idle")


func _run(delta: float) -> void:
	var way := signf(Input.get_axis("left", "right"))
	var change := air_accel if way else air_brake
	if is_on_floor():
		change = (accel if way else brake) * _ground_value("grip", 1.0)
	_speed = move_toward(_speed, way * run_speed, change * delta)
	if way:
		sprite.flip_h = way < 0.0


func _jump_or_fall(delta: float) -> void:
	var is_fresh := Input.is_action_just_pressed("jump")
	var is_wanted := is_fresh or _buffer > 0
	var has_footing := is_on_floor() or _coyote > 0
	_buffer = buffer_ticks if is_fresh else _buffer - 1
	_coyote = coyote_ticks if is_on_floor() else _coyote - 1
	if is_on_floor():
		_air_jumps_used = 0

	if _ground_value("spring", 0.0) > 0.0:
		_leap(_ground_value("spring", 0.0) / delta, false)
	elif is_wanted and Input.is_action_pressed("down") and _ground and _ground.is_in_group("oneway"):
		_leap(0.0, false)
		position.y += 2.0
	elif is_wanted and (has_footing or _air_jumps_used < air_jumps):
		_air_jumps_used += 0 if has_footing else 1
		_leap(jump_speed, true)
	else:
		_fall(delta)


func _leap(speed: float, can_cut: bool) -> void:
	velocity.y = -speed
	_can_cut = can_cut
	_buffer = 0
	_coyote = 0


func _fall(delta: float) -> void:
	var is_rising := velocity.y < 0.0
	if _can_cut and is_rising and not Input.is_action_pressed("jump"):
		velocity.y *= jump_cut
		_can_cut = false
	velocity.y = minf(velocity.y + (gravity if is_rising else fall_gravity) * delta, max_fall)


func _find_ground() -> Node:
	var below := move_and_collide(Vector2.DOWN, true) if is_on_floor() else null
	return below.get_collider() if below else null


## One of the ground's fields. Speeds there are in pixels a tick.
func _ground_value(field: String, otherwise: float) -> float:
	return _ground.get_meta(field, otherwise) if is_instance_valid(_ground) else otherwise
