# `make up` generates the keys in .env and starts all of this at http://127.0.0.1:8000.
name: isogloss

x-locked-down: &locked-down
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-isogloss: &isogloss
  <<: *locked-down
  init: true
  stop_grace_period: 30s
  volumes:
    - store:/data
    - /tmp  # on disk, since jobs keep their scratch files there
  depends_on:
    redis: {condition: service_healthy}
  env_file: .env  # the keys, and any other setting that you add there
  environment:
    ISOGLOSS_REDIS_URL: redis://:${REDIS_PASSWORD:?run `make up`}@redis:6379/0
    ISOGLOSS_FEATURIZER_URL: http://featurizer:8000
    ISOGLOSS_CLASSIFIER_URL: http://classifier:8000
    ISOGLOSS_SIMILARITY_URL: http://similarity:8000
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as u; u.urlopen("http://127.0.0.1:8000/health/ready")
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  featurizer:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: featurizer}
  classifier:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: classifier}
  similarity:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: similarity}
  phonetic:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: phonetic}
  auditor:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: auditor}
  web:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: web}

  # One worker for each queue, so that short jobs do not wait behind long ones.
  worker-short:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: worker}
    command: [worker, --queue, short, --host, 0.0.0.0, --port, "8000"]
  worker-long:
    <<: *isogloss
    build: {context: ., dockerfile: deploy/Dockerfile, target: worker}
    command: [worker, --queue, long, --host, 0.0.0.0, --port, "8000"]

  # Redis saves nothing: it carries only ids, which the services send again if they are lost.
  redis:
    <<: *locked-down
    image: redis:8-alpine
    user: redis
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

  traefik:
    <<: *locked-down
    image: traefik:v3.7
    user: "65534:65534"
    command:
      - --entrypoints.web.address=:8000
      - --entrypoints.web.transport.respondingtimeouts.readtimeout=1h  # for large uploads
      - --providers.file.filename=/etc/traefik/routes.yml
      - --global.checknewversion=false
      - --global.sendanonymoususage=false
      - --ping
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    volumes: ["./deploy/traefik.yml:/etc/traefik/routes.yml:ro"]
    healthcheck:
      test: [CMD, traefik, healthcheck, --ping]
      interval: 5s

volumes:
  store:
