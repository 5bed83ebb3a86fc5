name: scrapegraph
description: Scrape, crawl and extract structured data from websites with ScrapeGraphAI
category: web
keywords: [scraping, crawler, markdown, sitemap]
upstream:
  repo: https://github.com/ScrapeGraphAI/scrapegraph-mcp
  package: scrapegraph-mcp
  package_version: 1.0.1
  license: MIT
runner: python
build:
  entrypoint: [scrapegraph-mcp]
filter_stdout: true
env:
  - {name: SGAI_API_KEY, required: true, secret: true, description: Your API key}
network: [api.scrapegraphai.com]
tools:
  - markdownify
  - smartscraper
  - searchscraper
  - smartcrawler_initiate
  - smartcrawler_fetch_results
  - scrape
  - sitemap
  - agentic_scrapper
smoke:
  env: {SGAI_API_KEY: placeholder}
  reaches:
    - {tool: markdownify, args: {website_url: "https://placeholder.invalid"}, host: api.scrapegraphai.com}
publish_image: true
