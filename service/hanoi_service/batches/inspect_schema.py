"""/inspect."""

from typing import Any

from marshmallow import Schema
from marshmallow.fields import List, String

from hanoi_service.questions import members


class InspectInput(Schema):
    pass


def _texts(about: str) -> Any:
    return members.member(List, about, String())


class InspectionSchema(Schema):
    kind = members.text(
        "`rows` if the files hold an answer in each row, or `answers` if each is one.",
        enum=["rows", "answers"],
    )
    files = members.small("How many files there are, counting those in zips.")
    rows = members.small("How many results `/grade` will give.")
    columns = members.member(
        List,
        "The fields of the first rows. A nested one is a dotted path.",
        String(),
        name="fields",
    )
    answer_fields = _texts(
        "Those that could be `answer_field`, the likeliest first. A provider's batch needs none."
    )
    disks_fields = _texts("Those that could be `disks_field`.")
    id_fields = _texts("Those that could be `id_field`, the likeliest first.")
    warnings = _texts("For people, as that a file is not UTF-8.")
