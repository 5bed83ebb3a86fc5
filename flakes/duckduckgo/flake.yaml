name: duckduckgo
description: Search the web with DuckDuckGo, and read pages
category: search
keywords: [internet, engine, ddg]
upstream:
  repo: https://github.com/nickclyde/duckduckgo-mcp-server
  package: duckduckgo-mcp-server
  package_version: "0.7.0"
  license: MIT
runner: python
build:
  entrypoint: [duckduckgo-mcp-server]
env:
  - name: DDG_REGION
    description: The region of results, such as de-de
  - name: DDG_SAFE_SEARCH
    description: STRICT, MODERATE or OFF
tools:
  - search
  - fetch_content
  - expand_link
smoke:
  reaches:
    - {tool: search, host: html.duckduckgo.com}
publish_image: true
