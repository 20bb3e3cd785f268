# Each queue has its own workers, so that short jobs do not wait behind long ones.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-short
  labels: {isogloss/role: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: worker-short}
  template:
    metadata:
      labels: {app.kubernetes.io/name: worker-short, isogloss/role: worker}
    spec:
      containers:
        - name: isogloss
          image: isogloss-worker
          args: [worker, --queue, short, --slots, "2", --host, 0.0.0.0, --port, "8000"]
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker-long
  labels: {isogloss/role: worker}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: worker-long}
  template:
    metadata:
      labels: {app.kubernetes.io/name: worker-long, isogloss/role: worker}
    spec:
      containers:
        - name: isogloss
          image: isogloss-worker
          args: [worker, --queue, long, --slots, "1", --host, 0.0.0.0, --port, "8000"]
          resources:
            requests: {cpu: "1", memory: 4Gi}
            limits: {memory: 10Gi}
