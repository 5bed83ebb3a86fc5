name: brightdata
description: Search and scrape the web through Bright Data
category: web
keywords: [scraping, proxy, crawler, website]
upstream:
  repo: https://github.com/brightdata/brightdata-mcp
  package: "@brightdata/mcp"
  package_version: "2.11.3"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@brightdata/mcp/server.js]
env:
  - name: API_TOKEN
    required: true
    secret: true
    description: Your Bright Data token
  - name: WEB_UNLOCKER_ZONE
    description: The zone to use
  - name: RATE_LIMIT
    description: A limit such as 100/1h
network: [api.brightdata.com]
tools:
  - search_engine
  - scrape_as_markdown
  - search_engine_batch
  - scrape_batch
  - discover
smoke:
  env:
    API_TOKEN: placeholder
  reaches:
    - {tool: search_engine, host: api.brightdata.com}
publish_image: true
