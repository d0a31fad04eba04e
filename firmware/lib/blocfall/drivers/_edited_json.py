"""Reads JSON that a person has edited, alike on a board and a computer, and names what is wrong.

It is slow, and is imported only for such a file.
"""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

_DEEPEST = 12
_MARKS = b"{}[]:,"
_BLANKS = b" \t\r\n"
_DIGITS = "0123456789"


def parse(file: "IO[bytes]") -> "dict[str, Any]":
    """The file's object. A repeated key's lists or objects are joined; else the last one counts."""
    reader = _Reader(file)
    if not reader.token:
        raise ValueError("is empty")
    fields = reader.value(0)
    if reader.token:
        raise reader.fault("a comma too many" if reader.token == b"," else "text after the end")
    if not isinstance(fields, dict):
        raise ValueError("is not a JSON object")
    return fields


class _Reader:
    def __init__(self, file: "IO[bytes]") -> None:
        self._tokens = _tokens(file)
        self._line = 1
        self.token = b""  # the next one, or nothing at the end
        self._take()

    def fault(self, cause: str, line: int = 0) -> ValueError:
        return ValueError(f"line {line or self._line}: {cause}")

    def value(self, depth: int) -> "Any":
        if self.token not in (b"{", b"["):
            return self._scalar()
        if depth == _DEEPEST:
            raise self.fault("too many brackets")
        result: Any = {} if self._take() == b"{" else []
        close = b"}" if result == {} else b"]"
        while self.token != close:
            if close == b"]":
                result.append(self.value(depth + 1))
            else:
                if self.token and self.token[:1] != b'"' and self.token not in _MARKS:
                    raise self.fault(_stray(self.token))
                key = self._scalar()
                if self.token != b":":
                    raise self.fault("a colon is missing" if self.token else "it ends too soon")
                self._take()
                _join(result, key, self.value(depth + 1))
            if self.token == b",":
                self._take()
                if self.token in (b"]", b"}"):
                    raise self.fault("a comma too many", self._last_line)
            elif self.token != close:
                if self.token in (b"", b"]", b"}", b":"):
                    raise self.fault(f"a {close.decode()} is missing")
                if self.token[:1] in b"/#":
                    raise self.fault(_stray(self.token))
                raise self.fault("a comma is missing", self._last_line)
        self._take()
        return result

    def _scalar(self) -> object:
        token = self.token
        if not token:
            raise self.fault("it ends too soon")
        if token in _MARKS:
            raise self.fault("a comma too many" if token == b"," else f"a stray {token.decode()}")
        try:
            value = _text(token) if token[:1] == b'"' else _word(token)
        except UnicodeError:
            raise self.fault("the text is not UTF-8")
        except ValueError as error:
            raise self.fault(str(error))
        self._take()
        return value

    def _take(self) -> bytes:
        token = self.token
        self._last_line = self._line
        self._line, self.token = next(self._tokens)
        return token


def _tokens(file: "IO[bytes]") -> "Iterator[tuple[int, bytes]]":
    """Each mark, string and bare word with its line, and then an empty one."""
    start = file.read(4)
    wide = b"\0" in start  # UTF-16, as Notepad and PowerShell may write it; the text is ASCII
    file.seek(0)
    for bom in (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"):
        if start.startswith(bom):
            file.seek(len(bom))
    blanks, marks = tuple(_BLANKS), tuple(_MARKS)
    line = 1
    token = bytearray()
    quoted = escaped = False
    while chunk := file.read(128):
        for byte in chunk:
            if wide and not byte:
                continue
            if quoted and byte != 10:
                token.append(byte)
                quoted = escaped or byte != 34
                escaped = byte == 92 and not escaped
                if not quoted:
                    yield line, bytes(token)
                    token = bytearray()
            elif byte == 34 or byte in blanks or byte in marks:
                if token:
                    yield line, bytes(token)
                    token = bytearray()
                quoted, escaped = byte == 34, False
                if quoted:
                    token.append(byte)
                elif byte == 10:
                    line += 1
                elif byte in marks:
                    yield line, bytes((byte,))
            else:
                token.append(byte)
    if token:
        yield line, bytes(token)
    yield line, b""


def _text(token: bytes) -> object:
    bare = token[1:].replace(b"\\\\", b"..").replace(b'\\"', b"..")
    if not bare.endswith(b'"'):
        raise ValueError('a " is missing')
    if min(token) < 32:
        raise ValueError("a tab or the like in quotes")
    for rest in bare.split(b"\\")[1:]:
        if rest[:1] not in b"/bfnrt" and not (
            rest[:1] == b"u" and len(rest) > 4 and not rest[1:5].lower().strip(b"0123456789abcdef")
        ):
            raise ValueError("a stray \\")
    return json.loads(token.decode())


def _word(token: bytes) -> object:
    if max(token) > 126:
        raise ValueError(_stray(token))
    word = token.decode()
    if word in ("true", "false", "null"):
        return json.loads(word)
    if word in ("NaN", "Infinity", "-Infinity"):  # CPython's json takes them, so a board must too
        return float(word)
    digits = word[1:] if word[0] == "-" else word
    if not digits or digits[0] not in _DIGITS:
        raise ValueError(_stray(token))
    if digits.strip(_DIGITS + ".eE+-") or digits[-1] not in _DIGITS:
        raise ValueError("not a plain number")
    if digits[0] == "0" and digits[1:2].isdigit():
        raise ValueError("a number starts with 0")
    try:
        return int(word) if digits.isdigit() and len(digits) < 100 else float(word)
    except ValueError:
        raise ValueError("not a plain number")


def _stray(token: bytes) -> str:
    if token[:1] in b"/#":
        return "JSON has no comments"
    if token.lower() in (b"true", b"false", b"null", b"none"):
        return "write true, false or null"
    if token[:2] == b"\xe2\x80":
        return 'a curly quote; use "'
    if max(token) > 126 or min(token) < 32:
        return "a stray character"
    return 'text needs " round it'


def _join(fields: "dict[Any, Any]", key: object, value: object) -> None:
    old = fields.get(key)
    if isinstance(old, list) and isinstance(value, list):
        old.extend([item for item in value if item not in old])
    elif isinstance(old, dict) and isinstance(value, dict):
        for name, item in value.items():
            _join(old, name, item)
    else:
        fields[key] = value
