# docs/operator/operations.md says how to run this.
services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: scarbook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to a long random value}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, scarbook]
      interval: 2s
      retries: 30

  server:
    build: .
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 15s
    environment:
      SCARBOOK_DB: postgresql://scarbook@database/scarbook
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to a long random value}
      SCARBOOK_TOKEN: ${SCARBOOK_TOKEN:?set it in .env, to a long random value}
    depends_on:
      database: {condition: service_healthy}
    deploy:
      replicas: 2

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - 127.0.0.1:${SCARBOOK_PORT:-8000}:8000
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      server: {condition: service_healthy}

volumes:
  database:
