"""Loads each map that is named with pytmx, and prints as JSON what it found."""
import json
import sys

import pytmx


def facts(path):
    tiled = pytmx.TiledMap(path)
    layers = [layer for layer in tiled.layers if isinstance(layer, pytmx.TiledTileLayer)]
    return {
        "cells": sum(1 for layer in layers for _, _, gid in layer.iter_data() if gid),
        "colliders": sorted({shape.type for _, shapes in tiled.get_tile_colliders() for shape in shapes}),
        "collision": len(tiled.get_layer_by_name("collision")),
        "viruses": [virus.properties for virus in tiled.get_layer_by_name("viruses")],
        "paths": [list(map(list, path.points)) for path in tiled.get_layer_by_name("paths")],
    }


print(json.dumps([facts(path) for path in sys.argv[1:]], default=str))
