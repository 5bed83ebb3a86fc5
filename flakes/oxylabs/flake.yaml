name: oxylabs
description: Scrape the web through Oxylabs
category: web
keywords: [website, proxy, crawler]
upstream:
  repo: https://github.com/oxylabs/oxylabs-mcp
  package: oxylabs-mcp
  package_version: "0.10.0"
  license: MIT
runner: python
build:
  entrypoint: [oxylabs-mcp]
  dependencies: [mcp<2]
env:
  - name: OXYLABS_USERNAME
    description: A user of the Web Scraper API
  - name: OXYLABS_PASSWORD
    secret: true
    description: Its password
  - name: OXYLABS_API_TOKEN
    secret: true
    description: A token of the Web Scraper API, instead of a user and password
  - name: OXYLABS_AI_STUDIO_API_KEY
    secret: true
    description: For the AI Studio tools
credentials:
  one_of:
    - [OXYLABS_USERNAME, OXYLABS_PASSWORD]
    - [OXYLABS_API_TOKEN]
    - [OXYLABS_AI_STUDIO_API_KEY]
network: [realtime.oxylabs.io, api-aistudio.oxylabs.io]
tools:
  - ai_crawler
  - ai_scraper
  - ai_browser_agent
  - ai_search
  - generate_schema
  - ai_map
  - universal_scraper
  - google_search_scraper
  - amazon_search_scraper
  - amazon_product_scraper
smoke:
  env:
    OXYLABS_API_TOKEN: placeholder
    OXYLABS_AI_STUDIO_API_KEY: placeholder
  reaches:
    - {tool: google_search_scraper, args: {query: hello}, host: realtime.oxylabs.io}
    - {tool: ai_search, args: {query: hello}, host: api-aistudio.oxylabs.io}
publish_image: true
