extends SceneTree
## Plays an exported level with the holds in a JSON file, and then describes its scene.
##
## Its arguments are the level's scene and that file.

var _held: Array[Array] = []
var _done := 0


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	for hold: Array in JSON.parse_string(FileAccess.get_file_as_string(arguments[1])):
		for tick: int in hold[0]:
			_held.append(hold[1])
	for folder: String in ["levels", "sprites"]:
		for file: String in DirAccess.get_files_at(folder):
			var scene: PackedScene = load("res://%s/%s" % [folder, file])
			scene.instantiate().free()
	current_scene = _add(arguments[0])
	_press()


func _process(_delta: float) -> bool:
	_done += 1
	if _done < _held.size():
		_press()
		return false
	print("scene ", JSON.stringify(_describe()).to_utf8_buffer().hex_encode())
	return true


func _add(path: String) -> Node:
	var scene: PackedScene = load(path)
	var level := scene.instantiate()
	root.add_child(level)
	return level


func _press() -> void:
	for action: String in ["left", "right", "up", "down", "jump"]:
		if action.capitalize() not in _held[_done]:
			Input.action_release(action)
		elif not Input.is_action_pressed(action):
			Input.action_press(action)


func _describe() -> Dictionary:
	var nodes := {}
	for node: Node2D in current_scene.find_children("*", "Node2D", true, false):
		var facts := {"x": node.position.x, "y": node.position.y, "props": node.get_meta("props", {})}
		if node is CollisionShape2D:
			facts["disabled"] = node.get("disabled")
		var layer := node as TileMapLayer
		if layer:
			facts["cells"] = layer.get_used_cells().map(_describe_cell.bind(layer))
		nodes[current_scene.get_path_to(node)] = facts
	return nodes


func _describe_cell(at: Vector2i, layer: TileMapLayer) -> Array:
	var flips := [layer.is_cell_flipped_h(at), layer.is_cell_flipped_v(at)]
	return [at.x, at.y, layer.get_cell_atlas_coords(at).x] + flips + [layer.is_cell_transposed(at)]
