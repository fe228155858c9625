"""lz-string's Base64 form, in which Sudoku links carry their JSON."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from kakuro_cp.errors import PuzzleError

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_BITS = {ord(character): f"{value:06b}" for value, character in enumerate(_ALPHABET)}
_BITS[ord("-")] = _BITS[ord("/")]
_PAYLOAD = re.compile("[A-Za-z0-9+/-]*")
_NARROW, _WIDE, _END = range(3)
_LITERAL_BITS = 8, 16


def decompress(payload: str, limit: int) -> str:
    """The text, of `limit` characters at most. Whatever follows its end is ignored."""
    too_long = PuzzleError(f"a link may hold {limit:,} characters at most, packed or unpacked")
    if len(payload) > limit:
        raise too_long
    bits, place = _PAYLOAD.findall(payload)[0].translate(_BITS), 0

    def take(width: int) -> int:
        nonlocal place
        place += width
        if place > len(bits):
            raise PuzzleError("the link is cut short or damaged; copy all of it, on one line")
        return int(bits[place - width : place][::-1], 2)

    table, pieces, previous, length = [""] * 3, [], "", 0
    while (code := take(len(table).bit_length())) != _END:
        if code < _END:
            piece = chr(take(_LITERAL_BITS[code]))
            table.append(piece)
        elif code < len(table):
            piece = table[code]
        elif code == len(table) and previous:
            piece = previous + previous[0]
        else:
            raise PuzzleError("the link is damaged; copy it again")
        if (length := length + len(piece)) > limit:
            raise too_long
        if previous:
            table.append(previous + piece[0])
        pieces.append(previous := piece)
    return "".join(pieces).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def compress(text: str) -> str:
    data = text.encode("utf-16-le", "surrogatepass")
    units = "".join(chr(low | high << 8) for low, high in zip(data[::2], data[1::2]))
    codes: dict[str, int] = {}
    numbers: list[tuple[int, int]] = []
    start, known = 0, 3  # `known` is the length of the decoder's table.
    while start < len(units):
        end = start + 1
        while end < len(units) and units[start : end + 1] in codes:
            end += 1
        if (piece := units[start:end]) in codes:
            numbers.append((codes[piece], known.bit_length()))
        else:
            kind = _NARROW if ord(piece) < 256 else _WIDE
            numbers += [(kind, known.bit_length()), (ord(piece), _LITERAL_BITS[kind])]
            codes[piece] = known
            known += 1
        known += start > 0
        # A new character enters the table before the phrase that it ends.
        codes[units[start : end + 1]] = known + (units[end : end + 1] not in codes)
        start = end
    numbers.append((_END, known.bit_length()))
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in numbers)
    # Bits that end with a character get one more, which some decoders read ahead.
    sextets = (bits[at : at + 6].ljust(6, "0") for at in range(0, len(bits) + 1, 6))
    payload = "".join(_ALPHABET[int(sextet, 2)] for sextet in sextets)
    return payload + "=" * (-len(payload) % 4)
