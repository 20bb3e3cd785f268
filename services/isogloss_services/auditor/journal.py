"""Keeps a system's answers in the store while an audit runs, and for a day if it breaks off.

They lie in `work/DIGEST/JOB/BLOCK`. A job's checkpoints would go when it fails or is cancelled,
and answers may have been paid for.
"""

import orjson

from isogloss.audit.systems.answers import Answer
from isogloss.store import ids
from isogloss.store.objects import Store

_BLOCK = 200
"""A block is rewritten with each response until it has this many answers."""
_KEPT_SECONDS = 86_400


class StoreJournal:
    def __init__(self, store: Store, job: str, *, resume: bool) -> None:
        self._store, self._job, self._resume = store, job, resume
        self._prefix = ""
        self._runs: set[str] = set()
        self._name = ids.new_id()
        self._block: list[list[object]] = []

    @property
    def has_answers(self) -> bool:
        return bool(self._runs)

    def open(self, digest: str) -> dict[int, Answer]:
        """This job's answers from earlier attempts or else, to resume, the latest other job's."""
        self._prefix = f"work/{digest[:24]}"  # shaped like an id, so that it is tidied like one
        runs: dict[str, list[str]] = {}
        for entry in self._store.entries(self._prefix):
            if entry.age < _KEPT_SECONDS:
                runs.setdefault(entry.name.partition("/")[0], []).append(entry.name)
        run = self._job if self._job in runs or not self._resume else max(runs, default=self._job)
        found = {
            place: Answer(*fields)
            for name in runs.get(run, [])
            for place, *fields in orjson.loads(self._store.read(f"{self._prefix}/{name}") or b"[]")
        }
        if run != self._job:
            self.add(found)
        if found:
            self._runs.add(run)
        return found

    def add(self, answers: dict[int, Answer]) -> None:
        self._block += [[place, *answer] for place, answer in answers.items()]
        self._store.write(f"{self._prefix}/{self._job}/{self._name}", orjson.dumps(self._block))
        self._runs.add(self._job)
        if len(self._block) >= _BLOCK:
            self._name, self._block = ids.new_id(), []

    def discard(self) -> None:
        for run in self._runs:
            self._store.delete_folder(f"{self._prefix}/{run}")
