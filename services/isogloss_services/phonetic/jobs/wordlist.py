"""Reads files and stores them as a word list."""

from isogloss.schemas.phonetics.atlas_requests import WordListRequest
from isogloss.schemas.phonetics.wordlists import StoredWordList
from isogloss_services.kit.jobs.job import Job
from isogloss_services.phonetic.inputs import wordlist_of


def run(request: WordListRequest, job: Job) -> None:
    wordlist = wordlist_of(request, job)
    job.publish(StoredWordList, wordlist.summary, name=request.name, files=wordlist.save)
