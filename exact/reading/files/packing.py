"""Unpacking gzip, xz, bz2 and zstd. A packed file is read to its last byte, or else refused.

Each format's module is imported only for a file in that format, since Python can be built
without any of them.
"""

import io
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, BinaryIO

from exact.basics.errors import InputError

_PIECE_BYTES = 2**18


def _pieces(file: Any) -> Iterator[bytes]:
    return iter(partial(file.read, _PIECE_BYTES), b"")


def _members(file: BinaryIO, new_decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """Unpack each of the members that were joined into one file, with any NULs between them.

    `lzma.open` and `bz2.open` will not do: they take padding, or a damaged later member, for the
    end of the file, and say nothing.
    """
    member = None
    for packed in _pieces(file):
        while packed := packed if member else packed.lstrip(b"\0"):
            member = member or new_decompressor()
            yield member.decompress(packed, _PIECE_BYTES)
            while not (member.eof or member.needs_input):
                yield member.decompress(b"", _PIECE_BYTES)
            if not member.eof:
                break
            packed, member = member.unused_data, None
    if member:
        raise EOFError


def _gzip(file: BinaryIO) -> Iterator[bytes]:
    import gzip

    return _pieces(gzip.open(file))


def _xz(file: BinaryIO) -> Iterator[bytes]:
    import lzma

    return _members(file, partial(lzma.LZMADecompressor, lzma.FORMAT_XZ))


def _bz2(file: BinaryIO) -> Iterator[bytes]:
    import bz2

    return _members(file, bz2.BZ2Decompressor)


def _zstd(file: BinaryIO) -> Iterator[bytes]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    window = zstd.DecompressionParameter.window_log_max
    any_window: dict[int, int] = {window: window.bounds()[1]}  # as `zstd --long` needs
    return _members(file, partial(zstd.ZstdDecompressor, options=any_window))


_FORMATS = {b"\x1f\x8b": _gzip, b"\xfd7zXZ\0": _xz, b"BZh": _bz2, b"\x28\xb5\x2f\xfd": _zstd}


class _Unpacked(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece = filter(None, pieces), io.BytesIO()
        self._is_damaged = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer, so that a file's head is whole however short its first member is."""
        space, size = memoryview(buffer), 0
        while size < len(space):
            size += self._piece.readinto(space[size:])
            if size < len(space) and not self._take_next_piece():
                break
        return size

    def _take_next_piece(self) -> bool:
        try:
            piece = next(self._pieces, b"")
        except Exception:  # each format has errors of its own
            self._is_damaged = True  # for good, or a later read would seem to find the end
        if self._is_damaged:
            raise InputError("the packed file is cut short or damaged; pack it again")
        self._piece = io.BytesIO(piece)
        return bool(piece)


def unpacked(file: io.BufferedReader) -> io.BufferedReader:
    """The content of a packed file, or else the file itself. Its first bytes tell which."""
    for magic, unpack in _FORMATS.items():
        if file.peek().startswith(magic):
            try:
                return io.BufferedReader(_Unpacked(unpack(file)), _PIECE_BYTES)
            except ImportError as error:
                raise InputError(
                    f"this file is packed, and this Python lacks the module {error.name} that "
                    "unpacks it; unpack the file first"
                ) from None
    return file
