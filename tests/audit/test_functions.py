"""A system that is a plain function."""

import numpy as np
import pandas as pd
import pytest

from isogloss.audit import audit
from tests.audit.fake_system import texts


def bad(batch):
    return np.array([text.count("bad") for text in batch])


@pytest.mark.parametrize(
    "system",
    [
        bad,
        lambda text: "bad" in text,
        lambda text: "yes" if text.count("bad") else "no",
        lambda text: [0.1, 0.9] if "bad" in text.split() else [0.9, 0.1],
        lambda text: [0.1, 0.9] if "bad" in text else [0.9, 0.1],
        lambda text: {"no": np.float32("bad" not in text), "yes": np.float32("bad" in text)},
        lambda batch: np.eye(2)[bad(batch)],
        lambda batch: pd.Series(bad(batch), index=range(len(batch), 0, -1)),
        lambda batch: pd.DataFrame({"no": 1 - bad(batch), "yes": bad(batch)}),
    ],
)
def test_a_function_of_one_text_or_of_many_gives_the_same_rates(system):
    gap = audit(texts(), system=system).result.gaps[0]
    assert (gap.metric, gap.value, gap.reference_value) == ("selection_rate", 0.5, 0.25)


def test_no_output_is_a_failure_and_an_exception_is_the_users_to_see():
    result = audit(
        texts(), system=lambda text: None if "Moor bad" in text else "bad" in text
    ).result
    assert [each.failed for each in result.varieties] == [0, 4]
    with pytest.raises(ZeroDivisionError):
        audit(texts(), system=lambda text: 1 / 0)
