"""What a bot needs of muster.h, through ctypes."""

import ctypes as c
from collections.abc import Iterator
from pathlib import Path
from typing import Any

NONE = -1
NO_EVENT = 1
ROLE_PLAYER = 1
FEED_RECORDS = 1
JOINED, LAUNCH, SNAPSHOT, ORDER_REFUSED, ENDED, CLOSED, UPDATE = 1, 2, 3, 5, 7, 8, 9
CLOSE_LEFT = 1

I32, U32, U64, SIZE, TEXT, POINTER = c.c_int32, c.c_uint32, c.c_uint64, c.c_size_t, c.c_char_p, c.c_void_p


class Error(Exception):
    """A library refused a call, and says why."""


def fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


def load_library(folder: Path | None, name: str, signatures: dict[str, list[Any]]) -> c.CDLL:
    """Each signature is the function's result, and then its arguments."""
    library = c.CDLL(str(folder.resolve() / name) if folder else name)
    for function, (result, *arguments) in signatures.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


class Sized(c.Structure):
    """A struct that the caller gives, and that begins with its size."""

    def __init__(self, **values: object) -> None:
        super().__init__(size=c.sizeof(type(self)), **values)


class Seat(Sized):
    _fields_ = [
        ("size", SIZE), ("player", TEXT), *fields(I32, "team start"), ("options", POINTER),
        ("option_count", SIZE), ("has_colour", I32), ("colour", U32), ("data", POINTER), ("data_size", SIZE),
        ("name", TEXT),
    ]


class Match(Sized):
    _fields_ = [
        ("size", SIZE), *fields(TEXT, "map rules"), ("seed", U64), ("seats", c.POINTER(Seat)),
        ("seat_count", SIZE), ("enforce_fog", I32), ("watcher_delay_s", U32), *fields(TEXT, "mission career"),
        ("options", POINTER), ("option_count", SIZE), ("terms", POINTER), ("humans", SIZE),
    ]


class Config(Sized):
    _fields_ = [
        ("size", SIZE), *fields(TEXT, "server data_dir server_key name room"), ("create", c.POINTER(Match)),
        ("game", TEXT), ("rules_version", U32), ("role", I32), ("seat", U32), *fields(I32, "feed view"),
        ("view_team", U32), ("reconnect_s", I32), *fields(TEXT, "server_password room_password"),
        *fields(POINTER, "room_options content_hash"), ("content_hash_size", SIZE), ("seat_data", POINTER),
        ("seat_data_size", SIZE), ("replay", TEXT), *fields(I32, "create_if_missing reserved"),
    ]


# The library owns the structs of an event, so each is declared only as far as it is read.


class Joined(c.Structure):
    _fields_ = [*fields(TEXT, "room server_key"), ("seat", I32)]


class Launch(c.Structure):
    _fields_ = [
        ("game", TEXT), *fields(U32, "rules_version tick_us"), ("seed", U64), ("seat_count", U32),
        ("message", POINTER), ("message_size", SIZE),
    ]


class Snapshot(c.Structure):
    _fields_ = [
        ("tick", U32), ("checksum", U64), ("state", POINTER), ("state_size", SIZE), ("last_orders", POINTER),
        ("seat_count", U32), *fields(I32, "last cause"), *fields(POINTER, "presence keyframe"),
        ("keyframe_size", SIZE),
    ]


class Update(c.Structure):
    _fields_ = [
        ("tick", U32), ("checksum", U64), ("records", POINTER), ("records_size", SIZE), ("last", I32),
        ("last_order", U32),
    ]


class OrderRefused(c.Structure):
    _fields_ = [("sequence", U32), ("text", TEXT)]


class Ended(c.Structure):
    _fields_ = [("tick", U32), *fields(I32, "reason winner")]


class Closed(c.Structure):
    _fields_ = [*fields(I32, "reason server_reason"), ("text", TEXT)]


class Body(c.Union):
    _fields_ = [
        ("joined", Joined), ("launch", Launch), ("snapshot", Snapshot), ("update", Update),
        ("order_refused", OrderRefused), ("ended", Ended), ("closed", Closed),
    ]


class Event(c.Structure):
    _anonymous_ = ["body"]
    _fields_ = [("size", SIZE), ("type", I32), ("body", Body)]


class Client:
    def __init__(self, folder: Path | None, config: Config) -> None:
        self._library = load_library(folder, "libmuster.so.0", {
            "muster_client_open": [I32, c.POINTER(Config), c.POINTER(POINTER)],
            "muster_client_close": [None, POINTER],
            "muster_client_error": [TEXT, POINTER],
            "muster_client_poll": [I32, POINTER, U32, c.POINTER(c.POINTER(Event))],
            "muster_client_submit": [I32, POINTER, TEXT, SIZE, c.POINTER(U32)],
            "muster_client_report_checksum": [I32, POINTER, U32, U64],
            "muster_client_leave": [I32, POINTER],
        })
        self._handle = POINTER()
        try:
            self._check(self._library.muster_client_open(config, self._handle))
        except Error:
            self.close()
            raise

    def _check(self, status: int) -> int:
        if status < 0:
            raise Error(self._library.muster_client_error(self._handle).decode())
        return status

    def close(self) -> None:
        self._library.muster_client_close(self._handle)
        self._handle = POINTER()

    def events(self) -> Iterator[Event]:
        """Each is valid until the next. They end once the client has left, and any other end raises."""
        event = c.POINTER(Event)()
        while True:
            if self._check(self._library.muster_client_poll(self._handle, 100, event)) == NO_EVENT:
                continue
            if event.contents.type != CLOSED:
                yield event.contents
            elif event.contents.closed.reason == CLOSE_LEFT:
                return
            else:
                raise Error(event.contents.closed.text.decode())

    def submit(self, payload: bytes) -> int:
        """Returns the order's number."""
        sequence = U32()
        self._check(self._library.muster_client_submit(self._handle, payload, len(payload), sequence))
        return sequence.value

    def report_checksum(self, tick: int, checksum: int) -> None:
        self._check(self._library.muster_client_report_checksum(self._handle, tick, checksum))

    def leave(self) -> None:
        self._check(self._library.muster_client_leave(self._handle))
