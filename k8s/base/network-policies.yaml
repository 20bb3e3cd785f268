# Nothing passes but what is named here and in the overlay, which opens the way to the store.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: only-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # At any address, since NodeLocal DNSCache and Cloud DNS answer from the node, and not a pod.
    - ports:
        - {protocol: UDP, port: 53}
        - {protocol: TCP, port: 53}
---
# Label the namespaces of the ingress controller and of Prometheus `isogloss/access=true`.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: isogloss
spec:
  podSelector:
    matchExpressions:
      - {key: isogloss/role, operator: Exists}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {isogloss/access: "true"}
      ports:
        - port: http
  egress:
    - to:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [featurizer, classifier, similarity]}
      ports:
        - port: 8000
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: redis}
      ports:
        - port: 6379
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: called-by-services
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [featurizer, classifier, similarity, redis]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: isogloss/role, operator: In, values: [api, worker]}
      ports:
        - port: 8000
        - port: 6379
