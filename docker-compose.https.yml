# Puts Caddy in front, which gets and renews certificates and shares requests among the web containers.
services:
  web:
    environment:
      TAPA_HTTPS: "1"
    ports: !reset []

  proxy:
    image: caddy:2
    restart: unless-stopped
    logging:
      driver: local
    depends_on: [web]
    environment:
      TAPA_HOSTS: ${TAPA_HOSTS:?Set it in .env to the site's name, such as tapa.example.org}
    # Caddy wants its names apart by spaces.
    command: [sh, -c, 'TAPA_HOSTS=$$(echo "$$TAPA_HOSTS" | tr , " ") exec caddy run --config /etc/caddy/Caddyfile']
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
