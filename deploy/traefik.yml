# Traefik's routes, for Compose and for `make stack`. Traefik fills in the template.
# A variable such as CLASSIFIER_URLS lists a service's replicas, with commas between.
# `make routes` writes the owners below from the services' route modules.
{{ $owners := dict
  "featurizer" "corpora|densities|feature-sets|features|grammars|language-maps|rewrites|taggers"
  "classifier" "comparisons|evaluations|models|predictions|unmaskings"
  "similarity" "similarities|uniqueness"
  "phonetic" "alignments|changes|cost-tables|distance-matrices|wordlists"
  "auditor" "audits|guises|systems"
}}
{{ define "replicas" }}
{{ range splitList "," (env (printf "%s_URLS" (upper .)) | default (printf "http://%s:8000" .)) }}
          - url: {{ . }}
{{ end }}
{{ end }}
http:
  routers:
{{ range $name, $prefixes := $owners }}
    {{ $name }}:
      rule: PathRegexp(`^/v1/({{ $prefixes }})(/|$)`) || Path(`/openapi/{{ $name }}.json`)
      priority: 3
      middlewares: [retry]
      service: {{ $name }}
{{ end }}
    # Operations, uploads, keys and backups are answered by whichever service is up.
    api:
      rule: PathPrefix(`/v1/`)
      priority: 2
      middlewares: [retry]
      service: api
    web:
      rule: PathPrefix(`/`)
      priority: 1
      service: web

  middlewares:
    retry:  # only of a request that reached no replica
      retry: {attempts: 3}

  services:
{{ range $name := append (keys $owners) "web" }}
    {{ $name }}:
      loadBalancer:
        healthCheck: {path: /health/ready, interval: 2s, timeout: 5s}
        servers:
{{ template "replicas" $name }}
{{ end }}
    api:
      loadBalancer:
        healthCheck: {path: /health/ready, interval: 2s, timeout: 5s}
        servers:
{{ range keys $owners }}
{{ template "replicas" . }}
{{ end }}
