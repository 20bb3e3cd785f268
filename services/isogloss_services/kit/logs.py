"""Logs as one JSON object a line. They hold no user's text and no key."""

import logging
import sys
import traceback
from datetime import UTC, datetime

import orjson

from isogloss.client.http import request_id
from isogloss_services.kit.settings import Settings


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get(),
        }
        if record.exc_info and record.exc_info[0]:
            # An exception's own message is left out, because it may quote the input.
            line["exception"] = record.exc_info[0].__name__
            line["traceback"] = "".join(traceback.format_tb(record.exc_info[2]))
        return orjson.dumps(line).decode()


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    # Libraries speak only of trouble. Below that they repeat URLs, which can hold keys.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("isogloss", "isogloss_services"):
        logging.getLogger(package).setLevel(settings.log_level)
