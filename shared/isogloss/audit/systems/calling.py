"""Asks a system about every text once, and keeps its answers as they come."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Protocol

import numpy as np
import orjson

from isogloss.audit.inputs.classes import plain
from isogloss.audit.inputs.columns import STATUS
from isogloss.audit.systems.answers import Answer, are_replies, read_value
from isogloss.audit.systems.chat import ChatReader
from isogloss.audit.systems.exchange import Exchange, SystemFaultError
from isogloss.audit.systems.functions import Function, outputs_of
from isogloss.audit.systems.outputs import as_columns, of_one_kind
from isogloss.audit.systems.shapes import Shape
from isogloss.audit.systems.texts import read_text
from isogloss.progress import Progress, part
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

    @property
    def takes_prompt(self) -> bool:
        if not isinstance(self.system, System):
            return False
        return self.system.preset == "chat" or "{{prompt}}" in str(self.system.template)

    def ask(
        self,
        texts: list[str],
        labels: list[str],
        options: AuditOptions,
        progress: Progress,
        twice: Sequence[int] = (),
    ) -> tuple[dict[str, list[str]], SystemRecord]:
        """The system's outputs as columns, and a record of what was asked.

        If it gives free replies, the rows in `twice` are asked again, to show its own noise.
        """
        classes = self.asking.answer or [*map(plain, dict.fromkeys(labels)), *options.rename]
        scored = options.threshold is not None
        chat, free = ChatReader(classes, scored=scored), not classes and not scored
        chats = bool(self.takes_prompt or self.asking.prompt or self.asking.answer)
        distinct = list(dict.fromkeys(texts))
        repeated = list(dict.fromkeys(texts[at] for at in twice))
        read = chat if chats else read_value
        source: _Function | Endpoint
        if isinstance(self.system, System):
            shape = Shape.of(self.system, self.asking.prompt, free=free)
            questions = chats and classes, scored, distinct, repeated
            source = Endpoint(self.system, shape, read, questions, options.seed, self.journal)
        else:
            source = _Function(self.system, read)

        share = len(distinct) / (len(distinct) + len(repeated) * (free and chats))
        found = source.answers(distinct, part(progress, 0, share))
        prose = not chats and are_replies(found)
        if free and (chats or prose) and repeated:
            found += source.answers(repeated, part(progress, share, 1))
        if prose:
            found = [chat(a.said)._replace(version=a.version) if a.said else a for a in found]
        first = dict(zip(distinct, found, strict=False))
        answers = of_one_kind([first[text] for text in texts])
        columns = as_columns(answers, options, chats=chats or prose)
        if second := dict(zip(repeated, found[len(distinct) :], strict=False)):
            again = {at: second[texts[at]] for at in twice}
            said = {at: each.said for at, each in again.items() if each.status == "answered"}
            columns["second_reply"] = [said.get(at, "") for at in range(len(texts))]
        return columns, self._record(source, answers)

    def answers(
        self, texts: list[str], read: Callable[[Any], Answer], seed: int, progress: Progress
    ) -> tuple[list[Answer], SystemRecord]:
        """An answer for each text, as `read` finds it in the response."""
        distinct = list(dict.fromkeys(texts))
        source: _Function | Endpoint
        if isinstance(self.system, System):
            shape = Shape.of(self.system, self.asking.prompt)
            source = Endpoint(self.system, shape, read, distinct, seed, self.journal)
        else:
            source = _Function(self.system, read)
        found = dict(zip(distinct, source.answers(distinct, progress), strict=True))
        answers = [found[text] for text in texts]
        return answers, self._record(source, answers)

    def ask_for_text(
        self, texts: list[str], seed: int, progress: Progress
    ) -> tuple[dict[str, list[str]], SystemRecord]:
        """As `ask`, for outputs that task metrics score."""
        answers, record = self.answers(texts, read_text, seed, progress)
        fields = {"prediction": "said", STATUS: "status", "answer_detail": "cause"}
        return {role: [getattr(a, name) for a in answers] for role, name in fields.items()}, record

    def _record(self, source: "_Function | Endpoint", answers: list[Answer]) -> SystemRecord:
        return SystemRecord(
            **source.about(),
            name=self.name,
            versions=sorted({answer.version for answer in answers} - {""})[:10],
            prompt=self.asking.prompt,
            cut_short=sum(answer.cut_short for answer in answers),
            problems=dict(Counter(a.cause for a in answers if a.cause).most_common(10)),
        )


@dataclass(frozen=True)
class _Function:
    function: Function
    read: Callable[[Any], Answer]

    def answers(self, texts: list[str], progress: Progress) -> list[Answer]:
        nothing = Answer("failed", cause="it gave no output")
        given = outputs_of(self.function, texts, progress)
        return [nothing if each is None else self.read(each) for each in given]

    def about(self) -> dict[str, Any]:
        return {}


@dataclass
class Endpoint:
    """A system over HTTP. Texts are numbered through all rounds, so one journal holds them."""

    system: System
    shape: Shape
    read: Callable[[Any], Answer]
    questions: Any
    """The texts, and whatever else tells this run's answers from another's in the journal."""
    seed: int
    journal: Journal | None

    def __post_init__(self) -> None:
        asked = orjson.dumps([self.system.url, self.system.version, self.shape, self.questions])
        self._texts: list[str] = []
        self._known = self.journal.open(sha256(asked).hexdigest()) if self.journal else {}
        self._resumed = len(self._known)

    def answers(self, texts: list[str], progress: Progress) -> list[Answer]:
        places = range(len(self._texts), len(self._texts) + len(texts))
        self._texts += texts
        # In random order, so that an outage or a drift meets all varieties alike.
        order = np.random.default_rng(self.seed).permutation(places).tolist()
        waiting = [at for at in order if at not in self._known]
        size = self.system.batch_size if self.shape.batched else 1
        batches = [waiting[at : at + size] for at in range(0, len(waiting), size)]
        exchange = Exchange(self.system, self.shape, self.read)
        run = _Run(exchange, self.system, self._texts, self._known, self.journal)
        _to_the_end(run.all(batches, progress))
        self.shape = exchange.shape
        return [self._known[at] for at in places]

    def about(self) -> dict[str, Any]:
        named = self.system.model_dump(include={"preset", "model", "version"})
        return named | {"truncate": self.shape.truncate, "resumed": self._resumed}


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
                    progress(min(done / total, 1), f"asked about {done:,} of {total:,} texts")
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
