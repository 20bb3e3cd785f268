"""Asks a system about every text once, and keeps its answers as they come."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Protocol

import numpy as np
import orjson

from isogloss.audit.inputs.classes import plain
from isogloss.audit.systems.answers import Answer, ChatReader, read_value
from isogloss.audit.systems.exchange import Exchange, SystemFaultError
from isogloss.audit.systems.functions import Function, outputs_of
from isogloss.audit.systems.outputs import as_columns, of_one_kind
from isogloss.audit.systems.shapes import Shape
from isogloss.progress import Progress
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.results import SystemRecord
from isogloss.schemas.audits.systems import Asking, System

_LONGEST_STREAK = 50
"""After this many texts in a row with no usable answer, the fault is not in the texts."""


class Journal(Protocol):
    """Keeps answers, by the number of their text, for a later attempt."""

    def open(self, digest: str) -> dict[int, Answer]:
        """The answers so far to the questions that have this digest."""

    def add(self, answers: dict[int, Answer]) -> None: ...


@dataclass(frozen=True)
class Caller:
    """A system to audit, as in `audit(file, system=Caller(System(url=..., preset="tei")))`."""

    system: System | Function
    asking: Asking = field(default_factory=Asking)
    name: str | None = None
    journal: Journal | None = None

    def ask(
        self, texts: list[str], labels: list[str], options: AuditOptions, progress: Progress
    ) -> tuple[dict[str, list[str]], SystemRecord]:
        """The system's outputs as columns, and a record of what was asked."""
        read: Callable[[Any], Answer] = read_value
        expected: Any = None
        chats = isinstance(self.system, System) and self.system.preset == "chat"
        if chats or self.asking.prompt or self.asking.answer:
            usual = [*map(plain, dict.fromkeys(labels)), *options.rename]
            expected = self.asking.answer or usual, options.threshold is not None
            read = ChatReader(expected[0], scored=expected[1])
        distinct = list(dict.fromkeys(texts))
        if isinstance(self.system, System):
            found, about = self._call(self.system, distinct, read, expected, options.seed, progress)
        else:
            given = outputs_of(self.system, distinct, progress)
            nothing = Answer("failed", cause="it gave no output")
            found, about = [nothing if each is None else read(each) for each in given], {}
        by_text = dict(zip(distinct, found, strict=True))
        answers = of_one_kind([by_text[text] for text in texts])
        record = SystemRecord(
            **about,
            name=self.name,
            versions=sorted({answer.version for answer in answers} - {""})[:10],
            prompt=self.asking.prompt,
            problems=dict(Counter(a.cause for a in answers if a.cause).most_common(10)),
        )
        return as_columns(answers, options), record

    def _call(
        self,
        system: System,
        texts: list[str],
        read: Callable[[Any], Answer],
        expected: Any,
        seed: int,
        progress: Progress,
    ) -> tuple[list[Answer], dict[str, Any]]:
        """An answer for each text, and what the record says of an HTTP system."""
        shape = Shape.of(system, self.asking.prompt)
        questions = [system.url, system.version, shape, expected, texts]
        digest = sha256(orjson.dumps(questions)).hexdigest()
        known = self.journal.open(digest) if self.journal else {}
        about = system.model_dump(include={"preset", "model", "version"})
        about |= {"truncate": shape.truncate, "resumed": len(known)}

        # In random order, so that an outage or a drift meets all varieties alike.
        order = np.random.default_rng(seed).permutation(len(texts)).tolist()
        waiting, size = [at for at in order if at not in known], system.batch_size
        size = size if shape.batched else 1
        batches = [waiting[at : at + size] for at in range(0, len(waiting), size)]
        run = _Run(Exchange(system, shape, read), system, texts, known, self.journal)
        _to_the_end(run.all(batches, progress))
        return [known[at] for at in range(len(texts))], about


@dataclass
class _Run:
    exchange: Exchange
    system: System
    texts: list[str]
    known: dict[int, Answer]
    journal: Journal | None
    _streak: dict[int, Answer] = field(default_factory=dict)
    """Unusable answers since the last usable one. They are kept only once the system recovers."""

    async def all(self, batches: list[list[int]], progress: Progress) -> None:
        queue = deque(batches)

        async def work() -> None:
            while queue:
                await self._batch(queue.popleft(), self.system.retries)

        async with self.exchange.http:
            running = {asyncio.create_task(work()) for _ in range(self.system.concurrency)}
            tasks = list(running)
            try:
                while running:
                    done, total = len(self.known), len(self.texts)
                    progress(done / total, f"asked about {done:,} of {total:,} texts")
                    ended, running = await asyncio.wait(
                        running, timeout=0.3, return_when=asyncio.FIRST_EXCEPTION
                    )
                    for task in ended:
                        task.result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
        if self._streak and not self.known:
            raise self._gave_up()
        self._keep({})

    async def _batch(self, batch: list[int], retries: int) -> None:
        """A batch that goes wrong is halved, until the text that is to blame stands alone."""
        found = await self.exchange.ask([self.texts[at] for at in batch], retries)
        if isinstance(found, Answer) and len(batch) > 1:
            for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
                await self._batch(half, min(retries, 1))
            return
        answers = dict(zip(batch, [found] if isinstance(found, Answer) else found, strict=True))
        if any(answer.status in ("answered", "refused") for answer in answers.values()):
            self._keep(answers)
            return
        self._streak |= answers
        if len(self._streak) >= _LONGEST_STREAK:
            raise self._gave_up()

    def _keep(self, answers: dict[int, Answer]) -> None:
        answers, self._streak = self._streak | answers, {}
        if self.journal and answers:
            self.journal.add(answers)
        self.known |= answers

    def _gave_up(self) -> SystemFaultError:
        cause = Counter(answer.cause for answer in self._streak.values()).most_common(1)[0][0]
        return SystemFaultError(
            "system_unusable",
            f"The system gave no usable answer to {len(self._streak)} texts in a row: {cause}. "
            "Check it, and its preset, template and path.",
        )


def _to_the_end(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # as in a notebook, whose own loop has this thread
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()
    return asyncio.run(work)
