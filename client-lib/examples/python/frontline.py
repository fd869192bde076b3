"""What a bot needs of muster_frontline.h, through ctypes."""

import ctypes as c
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from muster import FEED_RECORDS, I32, NONE, POINTER, SIZE, TEXT, U32, U64, Error, Sized, fields, load_library

WORLD_UNIT = 16
IDLE, ATTACK_MOVE, BUILD, PRODUCE = 0, 2, 12, 13
DRIVABLE = 1
FINISHED = 1000

Row = TypeVar("Row", bound=c.Structure)


class Point(c.Structure):
    _fields_ = fields(I32, "x z")


class Supply(c.Structure):
    _fields_ = fields(I32, "stock income demand storage")


class Seat(c.Structure):
    _fields_ = [
        ("size", SIZE), ("team", U32), ("start", Point), *fields(I32, "known defeated"),
        *fields(Supply, "metal energy"), *fields(U32, "units_built units_alive kills"),
    ]


class Unit(c.Structure):
    _fields_ = [
        ("size", SIZE), *fields(U32, "id type"), ("seat", I32), *fields(Point, "place velocity"),
        *fields(I32, "altitude heading health built verb"),
    ]


class Ground(Sized):
    _fields_ = [("size", SIZE), ("height", I32), ("surface", U32)]


class Order(Sized):
    _fields_ = [
        ("size", SIZE), ("units", c.POINTER(U32)), ("unit_count", SIZE), *fields(I32, "verb queued"),
        ("place", Point), *fields(U32, "target type count"), *fields(I32, "move_stance fire_stance"),
        ("squad", U32),
    ]


class Game:
    """A match on the record feed. The rows that it gives are copies."""

    def __init__(self, folder: Path | None, launch: bytes) -> None:
        self._library = load_library(folder, "libmuster-frontline.so.0", {
            "muster_frontline_open": [I32, TEXT, SIZE, I32, c.POINTER(POINTER)],
            "muster_frontline_close": [None, POINTER],
            "muster_frontline_error": [TEXT, POINTER],
            "muster_frontline_load": [I32, POINTER, POINTER, SIZE],
            "muster_frontline_apply": [I32, POINTER, POINTER, SIZE],
            "muster_frontline_checksum": [I32, POINTER, c.POINTER(U64)],
            "muster_frontline_seat_at": [POINTER, POINTER, SIZE],
            "muster_frontline_unit_at": [POINTER, POINTER, SIZE],
            "muster_frontline_metal_spot_at": [POINTER, POINTER, SIZE],
            "muster_frontline_type_named": [I32, POINTER, TEXT],
            "muster_frontline_allied": [I32, POINTER, U32, U32],
            "muster_frontline_ground_at": [I32, POINTER, I32, I32, c.POINTER(Ground)],
            "muster_frontline_encode": [I32, POINTER, c.POINTER(Order), c.POINTER(POINTER), c.POINTER(SIZE)],
        })
        self._handle = POINTER()
        try:
            self._check(self._library.muster_frontline_open(launch, len(launch), FEED_RECORDS, self._handle))
        except Error:
            self.close()
            raise

    def _check(self, status: int) -> None:
        if status < 0:
            raise Error(self._library.muster_frontline_error(self._handle).decode())

    def _rows(self, name: str, kind: type[Row]) -> list[Row]:
        row_at = getattr(self._library, f"muster_frontline_{name}_at")
        addresses = itertools.takewhile(bool, (row_at(self._handle, index) for index in itertools.count()))
        return [kind.from_buffer_copy(c.string_at(address, c.sizeof(kind))) for address in addresses]

    def close(self) -> None:
        self._library.muster_frontline_close(self._handle)
        self._handle = POINTER()

    def load(self, keyframe: int, size: int) -> None:
        self._check(self._library.muster_frontline_load(self._handle, keyframe, size))

    def apply(self, records: int, size: int) -> None:
        self._check(self._library.muster_frontline_apply(self._handle, records, size))

    def checksum(self) -> int:
        checksum = U64()
        self._check(self._library.muster_frontline_checksum(self._handle, checksum))
        return checksum.value

    def seats(self) -> list[Seat]:
        return self._rows("seat", Seat)

    def units(self) -> list[Unit]:
        return self._rows("unit", Unit)

    def metal_spots(self) -> list[Point]:
        return self._rows("metal_spot", Point)

    def type_named(self, name: str) -> int:
        found: int = self._library.muster_frontline_type_named(self._handle, name.encode())
        if found == NONE:
            raise Error(f"these rules have no {name}")
        return found

    def allied(self, seat: int, other: int) -> bool:
        return bool(self._library.muster_frontline_allied(self._handle, seat, other))

    def is_open_land(self, x: int, z: int) -> bool:
        ground = Ground()
        on_map = self._library.muster_frontline_ground_at(self._handle, x, z, ground) >= 0
        return bool(on_map and ground.surface == DRIVABLE)

    def encode(self, verb: int, units: Sequence[Unit], **values: object) -> bytes:
        """The values are fields of an Order."""
        ids = (U32 * len(units))(*(unit.id for unit in units))
        order = Order(verb=verb, units=ids, unit_count=len(units), **values)
        payload, size = POINTER(), SIZE()
        self._check(self._library.muster_frontline_encode(self._handle, order, payload, size))
        return c.string_at(payload, size.value)
