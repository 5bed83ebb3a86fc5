name: kagi
description: Search the web with Kagi
category: search
keywords: [internet, engine]
upstream:
  repo: https://github.com/kagisearch/kagi-mcp
  package: kagimcp
  package_version: "1.0.2"
  license: MIT
runner: python
runner_version: "3.12"
build:
  entrypoint: [kagimcp]
env:
  - name: KAGI_API_KEY
    required: true
    secret: true
    description: Your Kagi key
tools:
  - kagi_search_fetch
  - kagi_extract
smoke:
  env:
    KAGI_API_KEY: placeholder
  reaches:
    - {tool: kagi_search_fetch, host: kagi.com}
publish_image: true
