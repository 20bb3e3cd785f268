# What every service and worker has in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-one
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {}
          matchLabelKeys: [pod-template-hash]
      volumes:
        - {name: scratch, emptyDir: {}}
      containers:
        - name: isogloss
          ports:
            - {name: http, containerPort: 8000}
          envFrom:
            - configMapRef: {name: isogloss}
            - secretRef: {name: isogloss-systems, optional: true}  # for audits
          env:
            - name: ISOGLOSS_ADMIN_KEY
              valueFrom: {secretKeyRef: {name: isogloss, key: ISOGLOSS_ADMIN_KEY}}
            - name: ISOGLOSS_SERVICE_KEY
              valueFrom: {secretKeyRef: {name: isogloss, key: ISOGLOSS_SERVICE_KEY}}
            - name: AWS_ACCESS_KEY_ID
              valueFrom: {secretKeyRef: {name: isogloss-s3, key: AWS_ACCESS_KEY_ID}}
            - name: AWS_SECRET_ACCESS_KEY
              valueFrom: {secretKeyRef: {name: isogloss-s3, key: AWS_SECRET_ACCESS_KEY}}
            - name: REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: isogloss, key: REDIS_PASSWORD}}
            - name: ISOGLOSS_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@redis:6379/0
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 15
            timeoutSeconds: 10
          lifecycle:
            preStop:  # long enough for proxies to stop sending requests here
              sleep: {seconds: 5}
