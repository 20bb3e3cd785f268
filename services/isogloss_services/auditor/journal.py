"""Keeps a system's answers in the store while an audit runs, and for a day if it breaks off.

They lie in `work/DIGEST/JOB/ID`. A job's checkpoints would go when it fails or is cancelled,
and answers may have been paid for.
"""

from concurrent.futures import ThreadPoolExecutor

import orjson

from isogloss.audit.systems.answers import Answer
from isogloss.store import ids
from isogloss.store.objects import Store

_KEPT_SECONDS = 86_400


class StoreJournal:
    def __init__(self, store: Store, job: str, *, resume: bool) -> None:
        self._store, self._job, self._resume = store, job, resume
        self._prefix = ""
        self._runs: set[str] = set()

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
        with ThreadPoolExecutor(16) as pool:
            keys = [f"{self._prefix}/{name}" for name in runs.get(run, [])]
            blocks = [orjson.loads(block or b"[]") for block in pool.map(self._store.read, keys)]
        found = {place: Answer(*fields) for block in blocks for place, *fields in block}
        if run != self._job:
            self.add(found)
        if found:
            self._runs.add(run)
        return found

    def add(self, answers: dict[int, Answer]) -> None:
        """Each call writes a new key, since some stores allow one write a second to a key."""
        block = [[place, *answer] for place, answer in answers.items()]
        self._store.write(f"{self._prefix}/{self._job}/{ids.new_id()}", orjson.dumps(block))
        self._runs.add(self._job)

    def discard(self) -> None:
        for run in self._runs:
            self._store.delete_folder(f"{self._prefix}/{run}")
