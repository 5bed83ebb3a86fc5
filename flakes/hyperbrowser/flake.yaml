name: hyperbrowser
description: Scrape, crawl and drive hosted browsers at Hyperbrowser
category: browser
keywords: [website, scraping, crawler, automation]
upstream:
  repo: https://github.com/hyperbrowserai/mcp
  package: hyperbrowser-mcp
  package_version: "1.0.25"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/hyperbrowser-mcp/dist/server.js]
env:
  - name: HYPERBROWSER_API_KEY
    required: true
    secret: true
    description: Your Hyperbrowser key
network: [app.hyperbrowser.ai]
tools:
  - scrape_webpage
  - crawl_webpages
  - extract_structured_data
  - browser_use_agent
  - openai_computer_use_agent
  - claude_computer_use_agent
  - search_with_bing
  - create_profile
  - delete_profile
  - list_profiles
smoke:
  env:
    HYPERBROWSER_API_KEY: placeholder
  reaches:
    - {tool: search_with_bing, host: app.hyperbrowser.ai}
publish_image: true
