"""An aircraft's 3D model as glTF 2.0, in metres about its center of mass."""

import base64
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh import builder
from game.aircraft.mesh.assembly import build_mesh
from game.aircraft.planform import unit

GENERATOR = "Chandelle"
# From forward, right and down to glTF's left, up and forward. It is a turn, so windings hold.
_TO_GLTF = np.array([[0.0, -1, 0], [0, 0, -1], [1, 0, 0]])
# A name, how metallic, how rough and how opaque.
_PAINT = "paint", 0.0, 0.35, 1.0
_MATERIALS = {
    builder.GLASS: ("glass", 0.0, 0.05, 1.0),
    builder.CLEAR: ("canopy", 0.0, 0.05, 0.35),
    builder.MATTE: ("matte", 0.0, 0.9, 1.0),
    builder.PANEL: ("panel", 0.0, 0.9, 1.0),
    builder.METAL: ("metal", 1.0, 0.35, 1.0),
}
_FLOAT, _UNSIGNED_INT, _ARRAY_BUFFER, _ELEMENT_ARRAY_BUFFER = 5126, 5125, 34962, 34963


def gltf_bytes(aircraft: Aircraft, binary: bool) -> bytes:
    """As a .glb file, or else as a .gltf with its numbers inside it."""
    document, numbers = _scene(aircraft)
    document["buffers"] = [{"byteLength": len(numbers)}]
    if not binary:
        uri = "data:application/octet-stream;base64," + base64.b64encode(numbers).decode()
        document["buffers"][0]["uri"] = uri
        return json.dumps(document, indent=1).encode()
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(numbers), b"BIN\0") + numbers
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _scene(aircraft: Aircraft) -> tuple[dict[str, Any], bytes]:
    mesh, numbers = build_mesh(aircraft), bytearray()
    views: list[dict[str, Any]] = []
    accessors: list[dict[str, Any]] = []

    def accessor(values: NDArray[Any]) -> int:
        indices = values.ndim == 1
        target = _ELEMENT_ARRAY_BUFFER if indices else _ARRAY_BUFFER
        views.append(
            {"buffer": 0, "byteOffset": len(numbers), "byteLength": values.nbytes, "target": target}
        )
        numbers.extend(values.tobytes())
        accessors.append(
            {
                "bufferView": len(views) - 1,
                "componentType": _UNSIGNED_INT if indices else _FLOAT,
                "count": len(values),
                "type": "SCALAR" if indices else "VEC3",
            }
            | ({} if indices else {"min": values.min(0).tolist(), "max": values.max(0).tolist()})
        )
        return len(accessors) - 1

    finishes: dict[tuple[float, ...], int] = {}
    meshes = []
    for name, vertices in (("airframe", mesh.solid), ("cabin", mesh.cabin), ("pilot", mesh.pilot)):
        corners, looks = _triangles(vertices)
        primitives = []
        for look in np.unique(looks, axis=0):
            own = corners[(looks == look).all(axis=1)].reshape(-1, 6)
            points, indices = np.unique(own, axis=0, return_inverse=True)
            attributes = {"POSITION": accessor(points[:, :3]), "NORMAL": accessor(points[:, 3:])}
            primitives.append(
                {
                    "attributes": attributes,
                    "indices": accessor(indices.ravel().astype("<u4")),
                    "material": finishes.setdefault(tuple(look.tolist()), len(finishes)),
                }
            )
        meshes += [{"name": name, "primitives": primitives}] * bool(primitives)
    parts = [{"name": each["name"], "mesh": at} for at, each in enumerate(meshes)]
    whole = {"name": aircraft.name, "children": list(range(1, len(parts) + 1))}
    return {
        "asset": {"version": "2.0", "generator": GENERATOR},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [whole, *parts],
        "meshes": meshes,
        "materials": [_material(*look) for look in finishes],
        "accessors": accessors,
        "bufferViews": views,
    }, bytes(numbers)


def _triangles(vertices: NDArray[np.void]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """[triangle, corner, position and normal] of those that have an area, and their finishes."""
    corners_m, normals = (
        vertices[key].reshape(-1, 3, 3) @ _TO_GLTF.T for key in ("position_m", "normal")
    )
    faces = np.cross(corners_m[:, 1] - corners_m[:, 0], corners_m[:, 2] - corners_m[:, 0])
    # The game draws both sides, but glTF's front is the counter-clockwise one.
    backward = np.sum(faces * normals.sum(axis=1), axis=1) < 0
    faces[backward] *= -1
    missing = np.linalg.norm(normals, axis=2, keepdims=True) < 0.5
    corners = np.dstack([corners_m, unit(np.where(missing, faces[:, None], normals))])
    corners[backward] = corners[backward, ::-1]
    kept = faces.any(axis=1)
    return (corners[kept] + 0.0).astype("<f4"), vertices["finish"][::3][kept]


def _material(*look: float) -> dict[str, Any]:
    *color, kind = look
    name, metallic, roughness, opacity = _MATERIALS.get(int(kind), _PAINT)
    linear = np.clip(color, 0, 1)
    digits = bytes(np.round(255 * linear ** (1 / 2.2)).astype(np.uint8)).hex()
    return {
        "name": f"{name} #{digits}",
        "pbrMetallicRoughness": {
            "baseColorFactor": [*linear.round(5).tolist(), opacity],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        },
        "doubleSided": True,  # hinges and openings show the skin's inside
    } | ({"alphaMode": "BLEND"} if opacity < 1 else {})
