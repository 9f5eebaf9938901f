# Three servers on PostgreSQL, behind Caddy:
#   DW_DOMAIN=play.example.com DW_DATABASE_PASSWORD=… docker compose -f deploy/compose.cluster.yaml up -d
name: darkwind-cluster

x-server: &server
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    DW_DATABASE: postgresql://darkwind@postgres/darkwind
    PGPASSWORD: ${DW_DATABASE_PASSWORD:?choose a password for the database}
    DW_EDITOR: "1"
    DW_START_DEVELOPMENT: "1"
    DW_PUBLIC_URL: https://${DW_DOMAIN:?set DW_DOMAIN to the name that points at this machine}
    # Their ports are not published, so only Caddy and the other servers reach them.
    DW_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
  expose: ["8080"]

services:
  one: *server
  two: *server
  three: *server

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: darkwind
      POSTGRES_PASSWORD: ${DW_DATABASE_PASSWORD}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "darkwind"]
      interval: 2s
      retries: 30
    volumes: ["data:/var/lib/postgresql"]

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    environment:
      DW_SITE: ${DW_DOMAIN}
      DW_UPSTREAMS: one:8080 two:8080 three:8080
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  # Without it, Docker passes IPv6 players on from one address of its own. This takes Docker 27 or later.
  default: { enable_ipv6: true }

volumes:
  data:
  certificates:
