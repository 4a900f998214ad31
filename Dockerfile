ARG BASE=python:3.12-slim-bookworm

FROM ${BASE} AS build
WORKDIR /source
COPY requirements/service.txt requirements.txt
RUN python3 -m venv /opt/hanoi && /opt/hanoi/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY service service
RUN /opt/hanoi/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE}
COPY --from=build /opt/hanoi /opt/hanoi
ENV PATH=/opt/hanoi/bin:$PATH PORT=8000
USER 65532:65532
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["python3", "-c", \
    "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', os.environ['PORT']); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["hanoi-service"]
