# Stolik in parts. Put STOLIK_SECRET_KEY and POSTGRES_PASSWORD in a file named .env, then run
# `docker compose up`. Any other setting of docs/operations.md can go there too.
name: stolik

x-stolik: &stolik
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  env_file: [{ path: .env, required: false }]
  environment:
    PORT: ${PORT:-8000}
    STOLIK_DATA_DIR: /data
    DATABASE_URL: postgresql://stolik:${POSTGRES_PASSWORD:?letters and digits}@postgres/stolik
    REDIS_URL: redis://redis
    STOLIK_SECRET_KEY: ${STOLIK_SECRET_KEY:?at least 50 random characters}
    STOLIK_PUBLIC_URL: ${STOLIK_PUBLIC_URL:-http://localhost:${PORT:-8000}}
    STOLIK_ADMIN_PASSWORD: ${STOLIK_ADMIN_PASSWORD:-}
    STOLIK_TRUSTED_PROXIES: ${STOLIK_TRUSTED_PROXIES:-}
    STOLIK_EMAIL_URL: ${STOLIK_EMAIL_URL:-}
    STOLIK_EMAIL_FROM: ${STOLIK_EMAIL_FROM:-}
    STOLIK_METRICS_TOKEN: ${STOLIK_METRICS_TOKEN:-}
    STOLIK_TIME_ZONE: ${STOLIK_TIME_ZONE:-}
  depends_on:
    setup: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  setup:
    <<: *stolik
    command: [stolik, setup]
    restart: "no"
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *stolik
    command: [stolik, web, --host, 0.0.0.0, --workers, "2"]
    ports: ["127.0.0.1:${PORT:-8000}:${PORT:-8000}"]

  workers:
    <<: *stolik
    command: [stolik, worker]
    healthcheck: { disable: true }

  scheduler:
    <<: *stolik
    command: [stolik, scheduler]
    healthcheck: { disable: true }

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: stolik
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?letters and digits}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stolik]
      interval: 2s
      retries: 30

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that the database does not
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  database:
