"""The page names an option by its field's label."""


def test_errors_and_notes_name_labels_and_leave_users_text(visit, server):
    message = "Is 'a `text` b' there (`GET /v1/models`)? Check `reading.column_names`."
    shown = visit(server.url).evaluate(
        """async (message) => {
          const entry = document.querySelector("script[type=module]").src;
          const { problem, cautions } = await import(new URL("dom.js", entry));
          return [problem({ message }), ...cautions([message])].map((each) => each.textContent);
        }""",
        message,
    )
    assert shown == ["Is 'a `text` b' there? Check “Column names”."] * 2
