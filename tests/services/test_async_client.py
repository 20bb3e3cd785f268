"""`AsyncClient` against a real server."""

import asyncio
import threading

import httpx
import pytest

from isogloss import AsyncClient
from isogloss.errors import NotFoundError, UnavailableError

TEXTS = ["A equipa apanhou o comboio.", "Você pegou o ônibus?"]


def test_it_does_what_the_plain_client_does(server, remote, invented_corpus, tmp_path):
    async def main():
        async with AsyncClient(server.url) as client:
            job = await client.corpora.create(invented_corpus, name="awaited")
            corpus = await job.wait()
            assert job.operation.done
            assert corpus == remote.corpora.get("awaited")
            assert corpus.id in [own.id async for own in client.results("corpora").list()]
            assert (await client.corpora.export(corpus.id, tmp_path / "c.zip")).stat().st_size
            asked = (client.models.predict("pt", [text]) for text in TEXTS * 5)
            answers = await asyncio.gather(*asked)
            assert answers == [remote.models.predict("pt", [text]) for text in TEXTS * 5]
            assert len([own async for own in client.models.stream("pt", TEXTS)]) == 2
            with pytest.raises(NotFoundError, match="nowhere"):
                await client.models.get("nowhere")

    asyncio.run(main())


def test_requests_overlap_in_one_thread_and_can_be_cancelled():
    async def main():
        arrived, threads = asyncio.Barrier(101), set()

        async def hang(request):
            threads.add(threading.current_thread())
            await arrived.wait()
            await asyncio.Event().wait()

        async with AsyncClient("http://127.0.0.1", transport=httpx.MockTransport(hang)) as client:
            calls = [asyncio.create_task(client.models.get("any")) for _ in range(100)]
            await arrived.wait()
            for call in calls:
                call.cancel()
            ends = await asyncio.gather(*calls, return_exceptions=True)
        assert {type(end) for end in ends} == {asyncio.CancelledError}
        assert threads == {threading.current_thread()}

    asyncio.run(main())


def test_the_loop_runs_while_a_submission_waits_to_be_tried_again():
    tries = []

    def down(request):
        tries.append(request)
        raise httpx.ConnectError("refused")

    async def main():
        async with AsyncClient("http://127.0.0.1", transport=httpx.MockTransport(down)) as client:
            call = asyncio.create_task(client.unmaskings.create("any"))
            await asyncio.sleep(0)
            assert len(tries) == 1
            with pytest.raises(UnavailableError):
                await call

    asyncio.run(main())
