# What differs between the services. pod.yaml adds what they share.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: featurizer
  labels: {isogloss/role: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: featurizer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: featurizer, isogloss/role: api}
    spec:
      containers:
        - name: isogloss
          image: isogloss-featurizer
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: classifier
  labels: {isogloss/role: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: classifier}
  template:
    metadata:
      labels: {app.kubernetes.io/name: classifier, isogloss/role: api}
    spec:
      containers:
        - name: isogloss
          image: isogloss-classifier
          resources:
            requests: {cpu: 500m, memory: 768Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: similarity
  labels: {isogloss/role: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: similarity}
  template:
    metadata:
      labels: {app.kubernetes.io/name: similarity, isogloss/role: api}
    spec:
      containers:
        - name: isogloss
          image: isogloss-similarity
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: phonetic
  labels: {isogloss/role: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: phonetic}
  template:
    metadata:
      labels: {app.kubernetes.io/name: phonetic, isogloss/role: api}
    spec:
      containers:
        - name: isogloss
          image: isogloss-phonetic
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: auditor
  labels: {isogloss/role: api}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: auditor}
  template:
    metadata:
      labels: {app.kubernetes.io/name: auditor, isogloss/role: api}
    spec:
      containers:
        - name: isogloss
          image: isogloss-auditor
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {isogloss/role: web}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: web}
  template:
    metadata:
      labels: {app.kubernetes.io/name: web, isogloss/role: web}
    spec:
      containers:
        - name: isogloss
          image: isogloss-web
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 256Mi}
