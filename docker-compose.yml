# `docker compose up` serves the site on port 8000. Settings go in .env: see docs/hosts/hosting.md.
name: tapa

x-unattended: &unattended
  restart: unless-stopped
  logging:
    driver: local # rotates, so that a year of logs cannot fill the disk

services:
  db:
    <<: *unattended
    # With its Debian release, as another would sort text differently and so spoil the indexes.
    image: postgres:17-trixie
    # The image insists on a password. This one is random and never shown: the site comes in by the socket.
    entrypoint:
      - sh
      - -c
      - POSTGRES_PASSWORD=$$(head -c 32 /dev/urandom | base64) exec docker-entrypoint.sh postgres
    environment:
      PGDATA: /var/lib/postgresql/data # later images default to another folder than the volume's
      POSTGRES_USER: tapa
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    shm_size: 256mb
    healthcheck:
      # Over TCP, as the image's passing server for the first set-up answers on the socket too.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tapa]
      interval: 3s
      retries: 20

  web:
    <<: *unattended
    build: .
    init: true
    depends_on:
      db:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://tapa@%2Fvar%2Frun%2Fpostgresql/tapa
      SECRET_KEY:
      TAPA_ARCHIVE_START:
      TAPA_BACKUPS:
      TAPA_CONTACT:
      TAPA_HOSTS:
      TAPA_HTTPS:
      TAPA_MAIL_FROM:
      TAPA_MAIL_URL:
      TAPA_PROXIES:
      TAPA_THREADS:
      TAPA_TIME_ZONE:
      TAPA_URL:
      TAPA_WORKERS:
    ports:
      - ${TAPA_PUBLISH:-8000}:8000
    volumes:
      - data:/data
      - socket:/var/run/postgresql
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

volumes:
  data:
  database:
  socket:
