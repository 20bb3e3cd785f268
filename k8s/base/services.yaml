apiVersion: v1
kind: Service
metadata:
  name: featurizer
spec:
  selector: {app.kubernetes.io/name: featurizer}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: v1
kind: Service
metadata:
  name: classifier
spec:
  selector: {app.kubernetes.io/name: classifier}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: v1
kind: Service
metadata:
  name: similarity
spec:
  selector: {app.kubernetes.io/name: similarity}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: v1
kind: Service
metadata:
  name: phonetic
spec:
  selector: {app.kubernetes.io/name: phonetic}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: v1
kind: Service
metadata:
  name: auditor
spec:
  selector: {app.kubernetes.io/name: auditor}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app.kubernetes.io/name: web}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
# Operations, uploads, keys and backups are answered by whichever service is up.
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: {isogloss/role: api}
  ports:
    - {name: http, port: 8000, targetPort: http}
