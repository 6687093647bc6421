# Puts Caddy in front, which gets and renews certificates and shares requests among the web containers.
services:
  web:
    environment:
      TAPA_HTTPS: "1"
      TAPA_PROXIES: ${TAPA_PROXIES:-1}
    command: [tapa, serve, --host, "::"]
    ports: !reset []

  proxy:
    # The Caddyfile is built in. Were it mounted, Compose would not restart Caddy when it changes.
    build:
      context: .
      target: proxy
    restart: unless-stopped
    logging:
      driver: local
    depends_on: [web]
    environment:
      TAPA_URL:
      TAPA_HOSTS:
    # Caddy wants each name once. A leading dot goes, as a certificate for all subdomains needs a DNS plug-in.
    command:
      - sh
      - -c
      - |
        export NAMES="$$(echo "$$TAPA_URL $$TAPA_HOSTS" | tr 'A-Z, ' 'a-z\n\n' |
          sed 's|^https://||; s|^[.]||; s|/$$||' | sort -u | xargs)"
        : "$${NAMES:?Set TAPA_URL in .env, such as https://tapa.example.org}"
        exec caddy run --config /etc/caddy/Caddyfile
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - certificates:/data

networks:
  default:
    # On an IPv4 network, Docker would hand on every IPv6 visitor from one address, to share one set of limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd74:6170:6100::/64

volumes:
  certificates:
