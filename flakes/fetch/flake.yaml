name: fetch
description: Fetch a web page and give it to the model as Markdown
category: web
keywords: [url, download, http, website]
upstream:
  repo: https://github.com/modelcontextprotocol/servers
  package: mcp-server-fetch
  package_version: 2026.10.24
  license: MIT
runner: python
build:
  entrypoint:
    - sh
    - -c
    - '[ "$FETCH_ALLOW_PRIVATE_IPS" != true ] || set -- --allow-private-ips "$@"; exec "$0" "$@"'
    - mcp-server-fetch
env:
  - name: FETCH_ALLOW_PRIVATE_IPS
    description: With true, also fetches from your local network, and from the ports of your machine that you give with --host-port
tools:
  - fetch
smoke:
  # The addresses of the probe's sandbox are not public.
  env: {FETCH_ALLOW_PRIVATE_IPS: "true"}
  reaches:
    - {tool: fetch, args: {url: "https://example.com/"}, host: example.com}
publish_image: true
