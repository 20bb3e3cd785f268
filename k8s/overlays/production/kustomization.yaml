# Set the bucket, the host, the ingress class and each image's `newName` for your cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: isogloss
resources:
  - namespace.yaml
  - ../../base
  - autoscaling.yaml
  - store-access.yaml
configMapGenerator:
  - name: isogloss
    behavior: merge
    literals:
      - ISOGLOSS_STORE=s3://your-bucket/isogloss
      - AWS_ENDPOINT=https://s3.example.org
      - AWS_REGION=your-region
images:
  - {name: isogloss-featurizer, newTag: 0.1.0}
  - {name: isogloss-classifier, newTag: 0.1.0}
  - {name: isogloss-similarity, newTag: 0.1.0}
  - {name: isogloss-phonetic, newTag: 0.1.0}
  - {name: isogloss-auditor, newTag: 0.1.0}
  - {name: isogloss-web, newTag: 0.1.0}
  - {name: isogloss-worker, newTag: 0.1.0}
replicas:  # the others are left to their autoscalers
  - {name: similarity, count: 2}
  - {name: auditor, count: 2}
  - {name: web, count: 2}
patches:
  - target: {kind: Ingress}
    patch: |
      - {op: replace, path: /spec/ingressClassName, value: nginx}
      - {op: add, path: /spec/rules/0/host, value: isogloss.example.org}
      - op: add
        path: /spec/tls
        value: [{hosts: [isogloss.example.org], secretName: isogloss-tls}]
