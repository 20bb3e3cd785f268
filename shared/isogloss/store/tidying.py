"""Deletes what has expired, and what killed processes left. Results are never touched."""

from contextlib import suppress

from isogloss.errors import NotFoundError
from isogloss.scratch import clear_abandoned
from isogloss.store import ids
from isogloss.store.catalog import Catalog
from isogloss.store.ledger import Ledger, Spec
from isogloss.store.objects import Store
from isogloss.store.uploads import Uploads


def tidy(store: Store, ledger: Ledger, keep_seconds: float, grace_seconds: float = 86_400) -> None:
    """Tidy every workspace. Uploads and finished operations are kept for `keep_seconds`.

    Files that belong to nothing are kept for `grace_seconds`, in case they are still being written.
    """
    clear_abandoned()
    for own in store.workspaces():
        _tidy(own, ledger.within(own.workspace), keep_seconds, grace_seconds)


def _tidy(store: Store, ledger: Ledger, keep_seconds: float, grace_seconds: float) -> None:
    # Open jobs are listed before results, so one that finishes in between is seen in one or both.
    specs = [store.load(f"jobs/{job}/spec", Spec) for job in ledger.open_jobs()]
    in_use = " ".join(spec.model_dump_json() for spec in specs if spec)
    owned = {f"{record.folder}/" for record in Catalog(store).records()}

    for entry in store.entries("files"):
        whole = store.read(f"uploads/{entry.name}") is not None
        if entry.age > (keep_seconds if whole else grace_seconds) and entry.name not in in_use:
            Uploads(store).delete(entry.name)
    for entry in store.entries("jobs"):
        job, _, name = entry.name.partition("/")
        if name == "outcome" and entry.age > keep_seconds and job not in in_use:
            with suppress(NotFoundError):
                ledger.forget(job)
            store.delete_folder(f"jobs/{job}")
    for entry in store.entries("kept"):
        if entry.age > keep_seconds:
            store.delete(f"kept/{entry.name}")
    for prefix in ("artifacts", "work"):
        for entry in store.entries(prefix):
            job, *rest = entry.name.split("/")
            folder = "/".join([prefix, job, *rest[:2], ""])
            if (
                ids.is_id(job)
                and job not in in_use
                and folder not in owned
                and entry.age > grace_seconds
            ):
                store.delete(f"{prefix}/{entry.name}")
    for prefix in ("files", "artifacts", "work", "kept"):
        store.delete_fragments(prefix, grace_seconds)
