# A target for each service and the worker:
#   docker build --file deploy/Dockerfile --target classifier --tag isogloss-classifier .
ARG BASE=python:3.11-slim

FROM ${BASE} AS wheel
WORKDIR /source
COPY requirements requirements
RUN python3 -m pip install --no-cache-dir --require-hashes -r requirements/tools.txt
COPY pyproject.toml README.md NOTICE deploy/install.sh deploy/start.sh ./
COPY examples examples
COPY shared shared
COPY services services
RUN uv build --wheel --no-build-isolation

FROM wheel AS featurizer-files
RUN ./install.sh images/featurizer
FROM wheel AS classifier-files
RUN ./install.sh images/classifier
FROM wheel AS similarity-files
RUN ./install.sh images/similarity
FROM wheel AS phonetic-files
RUN ./install.sh images/phonetic
FROM wheel AS auditor-files
RUN ./install.sh images/auditor
FROM wheel AS web-files
RUN ./install.sh images/web
FROM wheel AS worker-files
RUN ./install.sh run

# Every image has the package at the same path, so one compilation serves them all.
FROM worker-files AS kernels
RUN /opt/isogloss/start.sh warm-up

FROM ${BASE} AS runtime
RUN useradd --uid 10001 --home-dir /tmp --no-create-home isogloss \
    && install -d -o isogloss -m 700 /data
COPY --from=kernels --chown=10001:10001 /tmp/cache /opt/cache
ENV PATH=/opt/isogloss/bin:$PATH ISOGLOSS_HOME=/data
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["/opt/isogloss/start.sh"]

FROM runtime AS featurizer
COPY --from=featurizer-files /opt/isogloss /opt/isogloss
CMD ["serve", "featurizer", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS classifier
COPY --from=classifier-files /opt/isogloss /opt/isogloss
CMD ["serve", "classifier", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS similarity
COPY --from=similarity-files /opt/isogloss /opt/isogloss
CMD ["serve", "similarity", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS phonetic
COPY --from=phonetic-files /opt/isogloss /opt/isogloss
CMD ["serve", "phonetic", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS auditor
COPY --from=auditor-files /opt/isogloss /opt/isogloss
CMD ["serve", "auditor", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS web
COPY --from=web-files /opt/isogloss /opt/isogloss
CMD ["serve", "web", "--host", "0.0.0.0", "--port", "8000"]

FROM runtime AS worker
COPY --from=worker-files /opt/isogloss /opt/isogloss
CMD ["worker", "--host", "0.0.0.0", "--port", "8000"]
