import asyncio

from isogloss.errors import InputError
from isogloss_services.kit.batching import Batcher


def together(requests, work):
    async def main():
        batcher = Batcher(most_items=100)
        calls = (batcher.run("key", items, work) for items in requests)
        return await asyncio.gather(*calls, return_exceptions=True)

    return asyncio.run(main())


def test_requests_that_arrive_together_are_one_batch():
    batches = []
    answers = together(
        [[1, 2], [], [3]], lambda items: batches.append(items) or [-i for i in items]
    )
    assert (batches, answers) == ([[1, 2, 3]], [[-1, -2], [], [-3]])


def test_one_bad_request_fails_alone():
    def work(items):
        if "bad" in items:
            raise InputError("bad", "It is bad.")
        return items

    good, bad = together([["good"], ["bad"]], work)
    assert good == ["good"]
    assert isinstance(bad, InputError)
