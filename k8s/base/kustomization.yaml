# An overlay adds the namespace and the store. The Secret `isogloss` is yours to make.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployments.yaml
  - workers.yaml
  - redis.yaml
  - services.yaml
  - ingress.yaml
  - disruption-budgets.yaml
  - network-policies.yaml
patches:
  - path: pod.yaml
    target: {kind: Deployment, labelSelector: isogloss/role}
configMapGenerator:
  - name: isogloss
    literals:
      - ISOGLOSS_FEATURIZER_URL=http://featurizer:8000
      - ISOGLOSS_CLASSIFIER_URL=http://classifier:8000
      - ISOGLOSS_SIMILARITY_URL=http://similarity:8000
