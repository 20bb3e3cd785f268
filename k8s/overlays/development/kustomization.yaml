# One replica of each, with its own S3 server, for images that were loaded into the cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: isogloss-dev
resources:
  - namespace.yaml
  - ../../base
  - seaweedfs.yaml
configMapGenerator:
  - name: isogloss
    behavior: merge
    literals:
      - ISOGLOSS_STORE=s3://isogloss
      - AWS_ENDPOINT=http://seaweedfs:8333
      - AWS_REGION=local
patches:
  - target: {kind: Deployment, labelSelector: isogloss/role}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: IfNotPresent}
      - op: replace
        path: /spec/template/spec/containers/0/resources/requests
        value: {cpu: 50m, memory: 128Mi}
