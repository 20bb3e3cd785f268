# Configuration for prometheus-adapter, which offers the queues' lengths to the autoscalers.
externalRules:
  - seriesQuery: isogloss_jobs_in_hand
    resources:
      overrides:
        namespace: {resource: namespace}
    metricsQuery: max by (queue) (<<.Series>>{<<.LabelMatchers>>})
