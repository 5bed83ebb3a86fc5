name: serper
description: Search Google and scrape web pages with Serper
category: search
keywords: [serp, internet, engine]
upstream:
  repo: https://github.com/marcopesani/mcp-server-serper
  package: "serper-search-scrape-mcp-server"
  package_version: "0.1.2"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/serper-search-scrape-mcp-server/build/index.js]
env:
  - {name: SERPER_API_KEY, required: true, secret: true, description: Your Serper key}
network: [google.serper.dev, scrape.serper.dev]
tools:
  - google_search
  - scrape
smoke:
  env:
    SERPER_API_KEY: placeholder
  reaches:
    - {tool: google_search, host: google.serper.dev}
publish_image: true
