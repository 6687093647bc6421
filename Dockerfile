# For docker-compose.https.yml.
FROM caddy:2 AS proxy
COPY Caddyfile /etc/caddy/Caddyfile

FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/tapa UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# The dependencies have a layer of their own, as they change less often than the site.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-default-groups --no-install-project
COPY . .
RUN uv sync --frozen --no-default-groups --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --home-dir /data tapa && install -d -o tapa -g tapa -m 700 /data
COPY --from=build /opt/tapa /opt/tapa
ENV PATH=/opt/tapa/bin:$PATH TAPA_DATA_DIR=/data PYTHONUNBUFFERED=1
# By number, so that an orchestrator can tell that it is not root.
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["tapa", "serve", "--host", "0.0.0.0"]
