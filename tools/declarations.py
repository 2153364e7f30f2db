"""The application's requests and views as TypeScript declarations, against which the scripts are checked.

python tools/declarations.py FILE
"""

import json
import sys
from collections.abc import Generator
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from chevet.app.messages import request_types
from chevet.app.request import Explained

SIMPLE = {
    inspect.AnyType: "any",
    inspect.RawType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
}


def view_of(request):
    """What its answer gives, at once or as a job."""
    declared = get_type_hints(request.answer)["return"]
    jobs = [part for part in (declared, *get_args(declared)) if get_origin(part) is Generator]
    return get_args(jobs[0])[-1] if jobs else declared


class Declarations:
    def __init__(self):
        self.classes, self.interfaces = {}, {}

    def of(self, info, *, sent):
        """`sent` is for what scripts write, where a field with a default may be left out."""
        match info:
            case inspect.Metadata():
                return self.of(info.type, sent=sent)
            case inspect.StructType():
                return self.struct(info, sent=sent)
            case inspect.UnionType():
                return f"({' | '.join(self.of(part, sent=sent) for part in info.types)})"
            case inspect.LiteralType():
                return f"({' | '.join(map(json.dumps, info.values))})"
            case inspect.EnumType():
                return f"({' | '.join(json.dumps(member.value) for member in info.cls)})"
            case inspect.TupleType():
                return f"[{', '.join(self.of(part, sent=sent) for part in info.item_types)}]"
            case inspect.CollectionType():
                return f"{self.of(info.item_type, sent=sent)}[]"
            case inspect.DictType():
                return f"Record<string, {self.of(info.value_type, sent=sent)}>"
        return SIMPLE[type(info)]

    def struct(self, info, *, sent):
        name = info.cls.__name__
        if self.classes.setdefault(name, info.cls) is not info.cls:
            sys.exit(f"{self.classes[name]} and {info.cls} both reach the scripts: rename one.")
        if name not in self.interfaces:
            self.interfaces[name] = ""  # a view may hold itself
            self.interfaces[name] = self.body(info, sent=sent)
        return f"View.{name}"

    def body(self, info, *, sent, tagged=True):
        if info.array_like:
            return f"[{', '.join(self.of(field.type, sent=sent) for field in info.fields)}]"
        lenient = sent or info.cls.__struct_config__.omit_defaults
        defaults = {field.name: field.default for field in msgspec.structs.fields(info.cls)}
        members = [f"{info.tag_field}: {json.dumps(info.tag)}"] if tagged and info.tag_field else []
        for field in info.fields:
            optional = (lenient and not field.required) or defaults[field.name] is msgspec.UNSET
            members.append(
                f"{json.dumps(field.encode_name)}{'?' * optional}: {self.of(field.type, sent=sent)}"
            )
        return f"{{ {'; '.join(members)} }}" if members else "Record<string, never>"

    def text(self):
        requests = [inspect.type_info(request) for request in request_types()]
        self.of(inspect.type_info(Explained), sent=False)
        # Views first: a struct that goes both ways is declared as it is received.
        views = [self.of(inspect.type_info(view_of(info.cls)), sent=False) for info in requests]
        asks = [
            f'  "{info.tag}": {{ params: {self.body(info, sent=True, tagged=False)}; view: {view} }};'
            for info, view in zip(requests, views, strict=True)
        ]
        types = [f"  type {name} = {body};" for name, body in sorted(self.interfaces.items())]
        return "\n".join(["declare namespace View {", *types, "}", "interface Asks {", *asks, "}", ""])


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.parent.mkdir(exist_ok=True)
    target.write_text(Declarations().text(), encoding="utf-8")
