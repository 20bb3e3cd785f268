# Example alerts, and the series that scales workers.
groups:
  - name: isogloss
    rules:
      # Every replica reports the same queue, and each worker its own jobs.
      - record: isogloss_jobs_in_hand
        expr: >
          max by (namespace, queue) (isogloss_jobs_waiting)
          + sum by (namespace, queue) (isogloss_jobs_running)

      - alert: IsoglossRequestsFail
        expr: >
          sum(rate(isogloss_requests_total{status=~"5.."}[5m]))
          / sum(rate(isogloss_requests_total[5m])) > 0.01
        for: 10m
        annotations: {summary: More than 1% of requests fail.}

      - alert: IsoglossPredictionsAreSlow
        expr: >
          histogram_quantile(0.99, sum by (le)
          (rate(isogloss_request_seconds_bucket{route="/v1/models/{name}/predict"}[5m]))) > 1
        for: 10m
        annotations: {summary: One prediction in a hundred takes over a second.}

      - alert: IsoglossJobsWait
        expr: max by (queue) (isogloss_oldest_waiting_seconds) > 900
        for: 5m
        annotations: {summary: "A job has waited 15 minutes in the {{ $labels.queue }} queue."}

      - alert: IsoglossJobsCrash
        expr: sum by (task) (increase(isogloss_job_attempts_total{end="crashed"}[30m])) > 3
        annotations: {summary: "Processes of {{ $labels.task }} keep dying. Check their memory."}

      - alert: IsoglossCannotReach
        expr: min by (system) (isogloss_reachable) == 0
        for: 2m
        annotations: {summary: "A replica cannot reach {{ $labels.system }}."}
