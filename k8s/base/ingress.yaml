# `make routes` writes the paths from the services' route modules.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: isogloss
spec:
  ingressClassName: nginx
  rules:
    - http:
        paths:
          - {path: /v1/corpora, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/densities, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/feature-sets, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/features, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/grammars, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/language-maps, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/rewrites, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/taggers, pathType: Prefix, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /openapi/featurizer.json, pathType: ImplementationSpecific, backend: {service: {name: featurizer, port: {name: http}}}}
          - {path: /v1/comparisons, pathType: Prefix, backend: {service: {name: classifier, port: {name: http}}}}
          - {path: /v1/evaluations, pathType: Prefix, backend: {service: {name: classifier, port: {name: http}}}}
          - {path: /v1/models, pathType: Prefix, backend: {service: {name: classifier, port: {name: http}}}}
          - {path: /v1/predictions, pathType: Prefix, backend: {service: {name: classifier, port: {name: http}}}}
          - {path: /v1/unmaskings, pathType: Prefix, backend: {service: {name: classifier, port: {name: http}}}}
          - {path: /openapi/classifier.json, pathType: ImplementationSpecific, backend: {service: {name: classifier, port: {name: http}}}}
          - {path: /v1/similarities, pathType: Prefix, backend: {service: {name: similarity, port: {name: http}}}}
          - {path: /v1/uniqueness, pathType: Prefix, backend: {service: {name: similarity, port: {name: http}}}}
          - {path: /openapi/similarity.json, pathType: ImplementationSpecific, backend: {service: {name: similarity, port: {name: http}}}}
          - {path: /v1/alignments, pathType: Prefix, backend: {service: {name: phonetic, port: {name: http}}}}
          - {path: /v1/changes, pathType: Prefix, backend: {service: {name: phonetic, port: {name: http}}}}
          - {path: /v1/cost-tables, pathType: Prefix, backend: {service: {name: phonetic, port: {name: http}}}}
          - {path: /v1/distance-matrices, pathType: Prefix, backend: {service: {name: phonetic, port: {name: http}}}}
          - {path: /v1/wordlists, pathType: Prefix, backend: {service: {name: phonetic, port: {name: http}}}}
          - {path: /openapi/phonetic.json, pathType: ImplementationSpecific, backend: {service: {name: phonetic, port: {name: http}}}}
          - {path: /v1/audits, pathType: Prefix, backend: {service: {name: auditor, port: {name: http}}}}
          - {path: /v1/guises, pathType: Prefix, backend: {service: {name: auditor, port: {name: http}}}}
          - {path: /v1/systems, pathType: Prefix, backend: {service: {name: auditor, port: {name: http}}}}
          - {path: /openapi/auditor.json, pathType: ImplementationSpecific, backend: {service: {name: auditor, port: {name: http}}}}
          - {path: /v1, pathType: Prefix, backend: {service: {name: api, port: {name: http}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
