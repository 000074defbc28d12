"""Values as TOML, spaced as the shipped files are."""

import json
import re
from typing import Any


def literal(value: Any, lines: bool = False) -> str:
    """With `lines`, a list of tables has a line for each."""
    if isinstance(value, dict):
        return f"{{ {', '.join(pair(*each) for each in value.items())} }}"
    if isinstance(value, list) and lines and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {literal(each)},\n" for each in value) + "]"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # JSON's numbers, flags and strings are TOML's too, but for the characters that it lets through.
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def pair(key: str, value: Any, lines: bool = False) -> str:
    name = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else literal(key)
    return f"{name} = {literal(value, lines)}"
