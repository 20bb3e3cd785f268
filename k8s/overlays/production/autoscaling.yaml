# A replica is one process, and uses about one core at most.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: featurizer
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: featurizer}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classifier
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classifier}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: phonetic
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: phonetic}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 600m}
---
# Workers follow the length of their queue, counting the jobs that run, so that a busy worker is
# not taken for an idle one. deploy/prometheus/ defines the metric.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-short
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-short}
  minReplicas: 1
  maxReplicas: 6
  metrics:
    - type: External
      external:
        metric:
          name: isogloss_jobs_in_hand
          selector:
            matchLabels: {queue: short}
        target: {type: AverageValue, averageValue: "2"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker-long
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker-long}
  minReplicas: 1
  maxReplicas: 20
  metrics:
    - type: External
      external:
        metric:
          name: isogloss_jobs_in_hand
          selector:
            matchLabels: {queue: long}
        target: {type: AverageValue, averageValue: "1"}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 1800}
