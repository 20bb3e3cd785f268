"""What generators of clients need of the OpenAPI document."""

from collections import Counter

READABLE = ("application/json", "application/octet-stream", "text/")


def test_no_two_schemas_share_a_title(http):
    schemas = http.get("/openapi.json").json()["components"]["schemas"].values()
    assert [title for title, n in Counter(own["title"] for own in schemas).items() if n > 1] == []


def test_every_answer_has_a_type_that_a_generator_knows(http):
    for path, methods in http.get("/openapi.json").json()["paths"].items():
        for operation in methods.values():
            types = operation["responses"].get("200", {}).get("content", READABLE)
            assert any(own.startswith(READABLE) or own.endswith("+json") for own in types), path
