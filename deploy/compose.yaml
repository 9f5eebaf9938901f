# One server behind Caddy: DW_DOMAIN=play.example.com docker compose -f deploy/compose.yaml up -d
name: darkwind

services:
  darkwind:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DW_EDITOR: "1"
      DW_START_DEVELOPMENT: "1"
      DW_PUBLIC_URL: https://${DW_DOMAIN:?set DW_DOMAIN to the name that points at this machine}
      # Its port is not published, so only Caddy reaches it.
      DW_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    expose: ["8080"]
    volumes: ["data:/data"]

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    environment:
      DW_SITE: ${DW_DOMAIN}
      DW_UPSTREAMS: darkwind:8080
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  # Without it, Docker passes IPv6 players on from one address of its own. This takes Docker 27 or later.
  default: { enable_ipv6: true }

volumes:
  data:
  # Caddy gets them again if they are lost, so they need no backup.
  certificates:
