# HTTPS to the store, and to the systems that audits call. Narrow this to their addresses if you
# can, and add a rule for any that is inside the cluster or on another port.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: store-access
spec:
  podSelector:
    matchExpressions:
      - {key: isogloss/role, operator: Exists}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}
      ports:
        - port: 443
