"""Load from a second process, with wrk."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

_SCRIPT = """
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
local requests, sent = {}, 0
function init(args)
  for body in io.lines(args[1]) do table.insert(requests, wrk.format(nil, nil, nil, body)) end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
function done(summary, latency)
  local e = summary.errors
  print(string.format('{"rate": %f, "p50": %f, "p99": %f, "errors": %d}',
    summary.requests / summary.duration * 1e6, latency:percentile(50) / 1000,
    latency:percentile(99) / 1000, e.connect + e.read + e.write + e.status + e.timeout))
end
"""


def load(url: str, texts: list[str], seconds: int, connections: int = 16) -> dict[str, float]:
    """Send one text a request, in turn. Return `rate` a second, `p50` and `p99` in ms, `errors`."""
    with TemporaryDirectory() as scratch:
        script, bodies = Path(scratch, "load.lua"), Path(scratch, "bodies")
        script.write_text(_SCRIPT)
        bodies.write_text("".join(json.dumps({"inputs": [text]}) + "\n" for text in texts))
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, url, bodies]
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return json.loads(printed.splitlines()[-1])
