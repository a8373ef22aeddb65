"""Writes a few small, valid inputs for each target into corpus/, for the fuzzer to start from."""

import base64
import gzip
import json
import random
import struct
import zlib
from pathlib import Path

TEXT, CSV, MOVING_AI, TILED, LDTK, PNG, VOX, DETECT = range(8)
LAYER, LEVEL, WALLS, COSTS, GREY, PROJECT = 1, 2, 8, 16, 32, 64


def words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def tiled() -> list[str]:
    def tmx(attributes: str, data: str, tileset: str = "") -> str:
        layers = f'<group name="G"><layer name="A">{data}</layer></group>'
        return f'<map {attributes} width="2" height="2">{tileset}{layers}</map>'

    def packed(compression: str, data: bytes) -> str:
        return f'<data encoding="base64" compression="{compression}">{base64.b64encode(data).decode()}</data>'

    cells, csv = words(1, 0, 2, 0), '<data encoding="csv">1,0,2,0</data>'
    tile = '<tile id="1"><properties><property name="cost" value="3"/></properties></tile>'
    chunks = "".join(f'<chunk x="{at}" y="{at}" width="2" height="1">1,0</chunk>' for at in (-2, 1))
    layer = {"type": "tilelayer", "name": "A", "width": 2, "height": 2, "data": [1, 0, 2, 0]}
    chunked = {"type": "tilelayer", "name": "A", "chunks": [layer | {"x": -2, "y": 4}]}
    tileset = {"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "collides", "value": True}]}]}
    tmj = {"orientation": "isometric", "width": 2, "height": 2, "tilesets": [tileset]}
    shapes = '<object x="1" width="9" height="5" rotation="30"><ellipse/></object><object template="t"/>'
    objects = f'<objectgroup name="Walls" offsetx="2">{shapes}</objectgroup>'
    template = '~~~~<template><object><polyline points="0,0 9,3 2,8"/></object></template>'
    polygon = {"type": "Wall", "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 3}, {"x": 2, "y": 8}]}
    return [
        tmx('orientation="hexagonal" tilewidth="8" tileheight="8" hexsidelength="4"', csv, objects) + template,
        json.dumps(tmj | {"tilewidth": 8, "tileheight": 4, "layers": [{"type": "objectgroup", "objects": [polygon]}]}),
        tmx('orientation="hexagonal" staggeraxis="y" staggerindex="odd"', packed("", cells)),
        tmx('orientation="staggered" staggeraxis="x" staggerindex="even"', packed("zlib", zlib.compress(cells))),
        tmx("", packed("gzip", gzip.compress(cells, mtime=0)), f'<tileset firstgid="1">{tile}</tileset>'),
        tmx("", csv, '<tileset firstgid="1" source="t"/>') + f"~~~~<tileset>{tile}</tileset>",
        tmx("", '<data><tile gid="1"/><tile/><tile/><tile gid="2"/></data>'),
        tmx('infinite="1"', f'<data encoding="csv">{chunks}</data>'),
        json.dumps(tmj | {"layers": [layer]}),
        json.dumps(tmj | {"infinite": True, "layers": [chunked]}),
    ]


def tiled_classes() -> list[str]:
    """Maps that are read by what they say, each with a project."""
    body = '<property name="b" type="class" propertytype="Body"><properties><property name="solid" value="1"/>'
    shapes = '<objectgroup><object width="9" height="4"/><object><polyline points="0,8 0,16"/></object></objectgroup>'
    tiles = f'<tile id="0" type="Body">{shapes}</tile><tile id="1"><properties>{body}</properties></property>'
    tileset = f'<tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="8"/>{tiles}</properties></tile>'
    layer = '<layer offsetx="8" parallaxx="2"><data encoding="csv">2684354561,0,1,2</data></layer>'
    objects = '<objectgroup><object gid="1" y="16" rotation="9"/><object name="start" x="3"/></objectgroup>'
    line = '{type="Wall",x=8,polyline={{x=0,y=0},{x=0,y=16}},properties={["cost"]=2}}'
    lua_layers = '{type="tilelayer",chunks={{x=0,y=0,width=2,height=1,data={1,0}}}},{type="objectgroup",objects={%s}}'
    member = {"name": "inner", "propertyType": "Other", "value": {"collides": True}}
    project = {"propertyTypes": [{"type": "class", "name": "Body", "useAs": ["tile", "property"], "members": [member]}]}
    maps = [
        f'<map width="2" height="2" tilewidth="8" tileheight="8">{tileset}</tileset>{layer}{objects}</map>',
        'return {orientation="orthogonal",width=2,height=2,tilewidth=8,tileheight=8,layers={%s}}' % (lua_layers % line),
        json.dumps({"maps": [{"fileName": "a.tmx"}]}),
    ]
    return [f"{text}~~~~{json.dumps(project)}" for text in maps]


def ldtk() -> list[str]:
    layer = {"__identifier": "A", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "intGridCsv": [0, 1, 0, 0]}
    entities = [{"__identifier": "Player", "px": [4, 8], "__pivot": [0.5, 1]}]
    level = {"identifier": "1", "layerInstances": [layer | {"__gridSize": 8, "entityInstances": entities}]}
    stub = {"identifier": "1", "layerInstances": None, "externalRelPath": "a"}
    defs = {"layers": [{"identifier": "A", "intGridValues": [{"value": 1, "identifier": "wall"}]}]}
    return [
        json.dumps({"defs": defs, "levels": [level]}),
        json.dumps({"levels": [], "worlds": [{"identifier": "W", "levels": [stub]}]}) + "~~~~" + json.dumps(level),
    ]


def png(colour_type: int, row: bytes) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">II5B", 2, 2, 8, colour_type, 0, 0, 0)
    bodies = [header, b"PLTE\0\0\0\xff\xff\xff", b"IDAT" + zlib.compress((b"\0" + row) * 2, 0), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies))


def vox() -> list[bytes]:
    def chunk(name: bytes, body: bytes, children: bytes = b"") -> bytes:
        return name + words(len(body), len(children)) + body + children

    def transform(node: int, child: int) -> bytes:
        frame = b"".join(words(len(text)) + text for text in (b"_r", b"17", b"_t", b"%d 0 1" % node))
        return chunk(b"nTRN", words(node, 0, child, -1, -1, 1, 2) + frame)

    model = chunk(b"SIZE", words(3, 1, 2)) + chunk(b"XYZI", words(1) + b"\1\0\0\2")
    group, shape = chunk(b"nGRP", words(1, 0, 2, 2, 3)), chunk(b"nSHP", words(4, 0, 1, 0, 0))
    scene = transform(0, 1) + group + transform(2, 4) + transform(3, 4) + shape
    return [b"VOX " + words(150) + chunk(b"MAIN", b"", model + rest) for rest in (b"", model, scene)]


def map_files() -> list[bytes]:
    files = [
        (TEXT, COSTS, ["Title\n\nS.2\n.#E\n", "0 1\r\n2 0\r\n", "..\n.#\n\n#.\n..\n"]),
        (CSV, COSTS, ['S,0,"2"\n0,1,E\n', "a;b\n0;1,5\n1;0\n", "0\t1\n1\t0\n"]),
        (MOVING_AI, 0, ["type octile\nheight 2\nwidth 3\nmap\n.GS\n@TW\n", "voxel 2 3 2\n0 1 1\n1 2 0\n"]),
        (TILED, LAYER, tiled()),
        (TILED, PROJECT, tiled_classes()),
        (LDTK, LEVEL | WALLS, ldtk()),
        (PNG, GREY, [png(0, b"\0\x90"), png(3, b"\0\1"), png(6, b"\xff" * 4 + b"\0" * 4)]),
        (VOX, LEVEL, vox()),
    ]
    return [
        bytes(header) + (file.encode() if isinstance(file, str) else file)
        for kind, options, examples in files
        for file in examples
        for header in ([kind, options], [kind, 0], [DETECT, options])
    ]


def paths() -> list[bytes]:
    """Each version of a path's words: the first, with a footprint, with actions, and with turns."""
    turning = [-3, 0, 0x3FE00000, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, -1, 0]
    headers = [[], [-2, 2, 0], [-2, 3, 2, 0, 0, 0, 1, 0, 0], [-4, 2, 0, 2, 1, 5], [*turning, -2, 2, 0]]
    return [
        words(*header, lattice, subdivisions, 1, *[0] * 6, 0, 0, 0, 0, 3, 0, 0, 3, 3, 4, 0, steps)
        for header in headers
        for lattice in (0, 1, 4, 5, 6)
        for subdivisions in (1, 2)
        for steps in (0, 1, 4)
    ]


def saved() -> list[bytes]:
    def movement(moves: object) -> list[object]:
        return [1, {"moves": moves, "corners": "cut", "step_costs": None, "step_size": 1}]

    def raw(data: bytes) -> dict[str, list[int]]:
        return {"bytes": list(data)}

    offset = {"delta": {"xy": [1, 1]}, "cost": 2, "leap": True, "between": [[1, 0, 0], [0, 1, 0]]}
    walker = {"height": 2, "climb": 1, "drop": 3, "gap": 1, "up": None, "ladders": [7]}
    lists = {"alternating": {"axis": "y", "even": [offset], "odd": [offset]}}, {"per_cell": [[offset]]}
    moves = ["eight", {"hex": "odd_r"}, {"offsets": [offset]}, *lists, {"walker": walker | {"moves": "four"}}]
    bodies = [[1, {"square": 2}], [1, {"cuboid": [2, 1, 1]}], [1, {"cells": [[0, 0, 0], [-1, 1, 0]]}]]
    shape, ends = {"size": [4, 3], "origin": [0, 0, 0]}, [[0, 0, 0], [1, 0, 0]]
    cells = shape | {"wrap": [True, False, False], "walls": [96], "costs": [[6, 1], [6, 2.5]], "kinds": [[12, 7]]}
    links = {"thin_walls": [ends], "one_way_edges": [], "portals": [[*ends, 3]]}
    profile = {"dimensions": 2, "movement": movement("four"), "kind_costs": [[3, 0.5], [7, None]]}
    link = raw(struct.pack("<7d", *ends[0], *ends[1], 1))
    table = shape | {"version": 2, "wrap": "x", "layout": "square", "open": raw(b"\x9f\x0f"), "costs": raw(b"")}
    table |= {"edges": link, "portals": link, "kinds": raw(bytes(12)), "index": [9999, 9999], "starts": [], "goals": []}
    options = [{"moves": 4, "step_size": 0.5}, {"offsets": [[1, 0], {"to": [2, 1], "cost": 2}]}, {"walker": walker}]
    forms = [
        [[1, cells | links | {"movement": movement(own)}] for own in moves],
        [[1, profile | {"footprint": body}] for body in bodies],
        [movement(own) for own in moves],
        bodies,
        [[table | {"options": own}, [own, {"unit_size": 2, "costs": [[1, 2]]}, None]] for own in options],
    ]
    one = struct.pack("<d", 1)
    moving = [b"\1\2\1\0" + one, b"\1\x08\1\0\2\2\0\1\0\0\0" + one, b"\1\x0b\1\2\1\3\1\0\1\7\0\0" + one]
    postcard = [
        *(b"\0\1\2\4\3\0\0\0\1\0\0" + own + b"\1\x60\1\x0c" + one + b"\1\x0c\7\0\0\0" for own in moving),
        *(b"\1\1\2" + own + b"\1\0\1\1\3\0" for own in moving),
        *(b"\2" + own for own in moving),
        b"\3\1\2\2\0\0\0\1\2\0",
    ]
    text = [bytes([8 + form]) + json.dumps(own).encode() for form, values in enumerate(forms) for own in values]
    return text + postcard


def games() -> list[bytes]:
    """Each choice of map, followed by random actions."""
    dice = random.Random(1)
    return [bytes([choice]) + dice.randbytes(67) for choice in range(256)]


SEEDS = {
    "map_file": map_files(),
    "scenario": [
        b"version 1\n7\tmy maps/a.map\t4\t2\t1 0 3 1\t2.5\n",
        b"version 1\na.3dmap\n1 0 0 3 1 0 2.5 1.01\n",
        b"version 2\nheight 2\nwidth 4\ncost 1 octile\npatch a.patch\ncommands\nP 0 5 1 0\nQ 0 1 0 3 1 -1\n",
        b"type patch\npatches 2\npatch 0\nheight 1\nwidth 2\nmap\n.@\npatch 1\nheight 2\nwidth 1\nmap\n@\n.\n",
    ],
    "path_words": paths(),
    "saved": saved(),
    "edits": games(),
    "crowds": games(),
}

for target, inputs in SEEDS.items():
    folder = Path(__file__).parent / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(data)
