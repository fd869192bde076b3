"""As much of a browser as the churn needs: plain requests, and the WebSocket of protocol/v1/page.proto."""

import http.client
import os
import socket
import struct

from churned_server import PATIENCE_S, Failed

Message = dict[int, int | bytes]


def get(port: int, path: str) -> bytes:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    try:
        connection.request("GET", path)
        answer = connection.getresponse()
        body = answer.read()
    finally:
        connection.close()
    if answer.status != 200:
        raise Failed(f"GET {path} gave {answer.status}: {body[:200]!r}")
    return body


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def encode(message: Message) -> bytes:
    return b"".join(
        varint(field << 3) + varint(value) if isinstance(value, int)
        else varint(field << 3 | 2) + varint(len(value)) + value
        for field, value in message.items())


def decode(data: bytes) -> tuple[dict[int, int], dict[int, bytes]]:
    """A message's numbers and its other fields."""
    numbers: dict[int, int] = {}
    others: dict[int, bytes] = {}
    at = 0

    def read_varint() -> int:
        nonlocal at
        at += 1
        return data[at - 1] if data[at - 1] < 128 else data[at - 1] & 127 | read_varint() << 7

    while at < len(data):
        field, wire_type = divmod(read_varint(), 8)
        if wire_type == 0:
            numbers[field] = read_varint()
        else:
            size = {1: 8, 5: 4}.get(wire_type) or read_varint()
            others[field] = data[at:at + size]
            at += size
    return numbers, others


class Page:
    HELLO, JOIN, PROGRESS = 1, 2, 4
    UPDATE, SNAPSHOT, PING, GOODBYE = 2, 4, 7, 8
    ENDING = 6

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_S)
        self.incoming = self.socket.makefile("rb")
        self.socket.sendall(b"GET /api/socket HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
                            b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
        status = self.incoming.readline()
        if b" 101 " not in status:
            raise Failed(f"the WebSocket was refused: {status!r}")
        while self.incoming.readline().strip():
            pass

    def send_frame(self, opcode: int, payload: bytes) -> None:
        """The payload is short, and the mask is zeros."""
        self.socket.sendall(bytes([128 | opcode, 128 | len(payload), 0, 0, 0, 0]) + payload)

    def send(self, field: int, message: Message) -> None:
        self.send_frame(2, encode({field: encode(message)}))

    def read(self, size: int) -> bytes:
        data = self.incoming.read(size)
        if len(data) < size:
            raise Failed("the server closed the WebSocket")
        return data

    def receive(self) -> bytes:
        message = b""
        while True:
            first, size = self.read(2)
            if size >= 126:
                size = int.from_bytes(self.read(2 if size == 126 else 8), "big")
            payload = self.read(size)
            if first & 15 == 9:
                self.send_frame(10, payload)
            elif first & 15 < 8:
                message += payload
                if first & 128:
                    return message

    def watch(self, room: str, updates: int) -> None:
        """Until it has had so many updates, or the match's ending."""
        self.send(self.HELLO, {1: encode({1: 1}), 2: os.urandom(32)})
        self.send(self.JOIN, {1: room.encode(), 2: 2})
        feed = tick = 0
        while updates > 0:
            (kind, body), = decode(self.receive())[1].items()
            numbers, others = decode(body)
            if kind == self.GOODBYE:
                raise Failed(f"the page was sent away: {body!r}")
            if kind == self.UPDATE:
                tick = numbers[1]
                updates -= 1
            elif kind == self.SNAPSHOT:
                feed, tick = numbers[1], numbers.get(2, 0)
                self.send(self.PROGRESS, {1: feed, 2: tick})
            elif kind == self.PING:
                self.send(self.PROGRESS, {1: feed, 2: tick, 3: numbers[1]})
            if kind in (self.UPDATE, self.SNAPSHOT) and self.ENDING in others:
                return

    def close(self, abruptly: bool) -> None:
        if abruptly:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        else:
            self.send_frame(8, b"")
        self.incoming.close()
        self.socket.close()
