"""Logs of an evaluation and providers' batches, as they are saved."""

from types import SimpleNamespace

import pytest

import hanoi_service as hanoi
from tests.batches.rows import ndjson, outcomes

RIGHT = "A -> B\nA -> C\nB -> C"


def test_a_log_of_lm_eval(ask):
    docs = [
        ({"disks": 2, "pos": "BC", "goal": "CC"}, "B -> C"),
        ({"disks": 1, "to": "B"}, "A -> B"),
        ({"disks": 2}, f"Let me see.\n{RIGHT}"),
    ]
    log = ndjson(
        {"doc_id": at, "doc": doc, "resps": [[reply]], "filtered_resps": [reply], "batch_size": 8}
        for at, (doc, reply) in enumerate(docs)
    )
    seen = ask("/inspect", data=log).json
    assert (seen["answer_fields"][0], seen["disks_fields"]) == ("filtered_resps", ["doc.disks"])
    for field in ("filtered_resps", "resps"):
        url = f"/grade?answer_field={field}&disks_field=doc.disks&include=answer"
        results = ask(url, data=log).json["results"]
        assert [(one["outcome"], one["answer"]) for one in results] == [
            ("optimal", reply) for _, reply in docs
        ]


def test_the_object_comes_before_the_row_and_the_row_before_the_request(ask):
    rows = [
        {"doc": {"n": 1, "to": "B"}, "to": "C", "moves": "AB"},
        {"doc": {"n": 1, "to": None}, "from": "B", "to": "A", "moves": "BA"},
        {"doc": {"n": 1, "goal": "B"}, "to": "C", "moves": "AB"},
        {"doc.n": 1, "doc.to": "B", "moves": "AB"},
    ]
    assert outcomes(ask("/grade?disks_field=doc.n&to=C&disks=5", json=rows)) == ["optimal"] * 4


def test_ignored_fields_are_the_users_own(ask):
    row = {"disks": 2, "Goal": "Move all disks to C", "to": "ann@example.org", "moves": RIGHT}
    assert outcomes(ask("/grade", json=[row])) == ["problem"]
    (result,) = ask("/grade?ignore=goal,TO&keep=goal", json=[row]).json["results"]
    assert (result["outcome"], result["kept"]) == ("optimal", {"goal": row["Goal"]})
    nested = {"doc": row, "puzzle": row, "moves": RIGHT}
    for ignore in ("goal,to", ["puzzle", "doc.goal", "doc.to"]):
        assert next(hanoi.grade([nested], disks_field="doc.disks", ignore=ignore)).score == 1
    sized = {"disks": "two", "n": 2, "moves": RIGHT}
    assert next(hanoi.grade([sized], disks_field="n", ignore="disks")).score == 1


def test_lines_counts_only_as_a_range(ask):
    rows = [{"lines": lines, "moves": RIGHT} for lines in (3, "3", 3.0, "1-2", "1-")]
    assert outcomes(ask("/grade?disks=2", json=rows)) == [*["optimal"] * 3, "unfinished", "optimal"]


def test_only_a_plain_name_is_offered_for_the_disks(ask):
    plain = ["Disks", "n", "n_disks", "numDisks", "Number of discs", "disk_count"]
    others = ["model_size", "batch_size", "size", "disk_base", "strings", "request.n"]
    row = dict.fromkeys(others + plain, 2) | {"moves": RIGHT}
    assert ask("/inspect", data=ndjson([row])).json["disks_fields"] == plain


FAILED = {
    "rate_limit": {"custom_id": "x", "response": None, "error": {"code": "rate_limit"}},
    "No credit": {
        "custom_id": "x",
        "response": {"status_code": 402, "body": {"error": {"message": "No credit"}}},
    },
    "expired": {"custom_id": "x", "result": {"type": "expired"}},
    "Deadline": {"key": "x", "error": {"code": 4, "message": "Deadline"}},
    "SAFETY": {"key": "x", "response": {"promptFeedback": {"blockReason": "SAFETY"}}},
}


@pytest.mark.parametrize("words", FAILED)
@pytest.mark.parametrize("field", [None, "response", "result", "response.body.choices.0.message"])
def test_a_providers_failure_is_a_problem_outside_the_means(words, field):
    reply = {"role": "assistant", "content": RIGHT}
    answered = {"response": {"body": {"choices": [{"message": reply}]}}, "result": reply}
    results = hanoi.grade([answered, FAILED[words]], disks=2, answer_field=field)
    _, failed = results
    assert (failed.id, results.summary["mean_score"]) == ("x", 1)
    assert words in failed.problem.detail


def test_a_column_named_error_means_nothing(ask):
    rows = [{"key": 1, "error": error, "reply": ""} for error in ("timeout", {"code": 1})]
    assert outcomes(ask("/grade?disks=2&answer_field=reply", json=rows)) == ["unread"] * 2


def test_the_library_takes_the_rows_of_a_providers_package():
    class Line(SimpleNamespace):
        def model_dump(self):
            return vars(self)

    message = {"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}
    lines = [
        Line(custom_id="a", result={"type": "succeeded", "message": message}),
        Line(custom_id="b", result={"type": "canceled"}),
    ]
    graded = [(one.id, one.outcome) for one in hanoi.grade(lines, disks=2)]
    assert graded == [("a", "optimal"), ("b", None)]
