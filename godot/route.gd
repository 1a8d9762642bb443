extends Node
## Moves its parent from its own place through some points, and back.

## From the parent's own place.
@export var points := PackedVector2Array()
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var speed := 0.0
## The rest at each end.
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var wait := 0.0
## How far along it is.
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var time := 0.0
## Whether it goes from the last point straight home.
@export var loops := false
## Whether a sprite is mirrored while it goes left.
@export var turns := false

var _length := 0.0

@onready var _thing: Node2D = get_parent()
@onready var _home := _thing.position
@onready var _is_flipped: bool = _thing.get("flip_h") == true


func _ready() -> void:
	points = PackedVector2Array([Vector2.ZERO]) + points
	if loops:
		points.append(Vector2.ZERO)
	for leg: int in points.size() - 1:
		_length += points[leg].distance_to(points[leg + 1])
	_thing.position = _home + _offset()


func _physics_process(delta: float) -> void:
	time += delta
	var place := _home + _offset()
	if turns and place.x != _thing.position.x:
		_thing.set("flip_h", _is_flipped != (place.x < _thing.position.x))
	_thing.position = place


func _offset() -> Vector2:
	var one_way := _length + wait * speed
	var gone := fposmod(time * speed, one_way if loops else 2.0 * one_way)
	var distance := gone if gone <= one_way else maxf(_length - (gone - one_way), 0.0)
	for leg: int in points.size() - 1:
		var span := points[leg].distance_to(points[leg + 1])
		if distance <= span:
			return points[leg].move_toward(points[leg + 1], distance)
		distance -= span
	return points[-1]
