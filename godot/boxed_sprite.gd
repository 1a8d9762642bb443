@tool
extends Node2D
## A sprite whose boxes follow its frames. Its origin is the frame's top-left corner.
##
## Each kind of box is an Area2D. A shape that lists frames is switched off in the others.

@export var size := Vector2.ONE
@export var columns := 1
@export var margin := 0
@export var spacing := 0
## Whether it begins by playing its idle animation.
@export var animates := true
@export var frame := 0:
	set(value):
		frame = value
		_refresh()
@export var flip_h := false:
	set(value):
		flip_h = value
		_refresh()
@export var flip_v := false:
	set(value):
		flip_v = value
		_refresh()

@onready var _turning: Node2D = $Turning
@onready var _art: Sprite2D = get_node_or_null("Turning/Art")
@onready var _animations: AnimationPlayer = $Animations
@onready var _shapes := find_children("*", "CollisionShape2D")


func _ready() -> void:
	_refresh()
	if animates and not Engine.is_editor_hint():
		play("idle")


## Plays this animation, or else the idle one, unless it is playing already.
func play(animation: String) -> void:
	var shown := animation if _animations.has_animation(animation) else "idle"
	if _animations.has_animation(shown) and _animations.current_animation != shown:
		_animations.play(shown)


## Its boxes of a kind such as "Death", or null. "Frame" is the whole of it.
func boxes(kind: String) -> Area2D:
	return find_child(kind)


## The same, or its frame if it has none.
func boxes_or_frame(kind: String) -> Area2D:
	return boxes(kind) if boxes(kind) else boxes("Frame")


func _refresh() -> void:
	if not _turning:
		return
	_turning.scale = Vector2(-1 if flip_h else 1, -1 if flip_v else 1)
	_turning.position = size * Vector2(flip_h, flip_v)
	if _art:
		var cell := Vector2(frame % columns, floorf(float(frame) / columns))
		_art.region_rect = Rect2(cell * (size + Vector2.ONE * spacing) + Vector2.ONE * margin, size)
	for shape: CollisionShape2D in _shapes:
		var frames: PackedInt32Array = shape.get_meta("frames", PackedInt32Array())
		shape.disabled = not frames.is_empty() and frame not in frames
