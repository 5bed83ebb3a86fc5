name: firecrawl
description: Scrape, crawl and search the web with Firecrawl
category: web
keywords: [website, crawler, extract]
upstream:
  repo: https://github.com/firecrawl/firecrawl-mcp-server
  package: firecrawl-mcp
  package_version: "3.26.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/firecrawl-mcp/dist/index.js]
env:
  - name: FIRECRAWL_API_KEY
    required: true
    secret: true
    description: Your Firecrawl key
  - name: FIRECRAWL_API_URL
    description: Your own instance, such as http://localhost:3002. Another machine also needs --allow-host
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The files that your own instance parses
network: [api.firecrawl.dev]
tools:
  - firecrawl_scrape
  - firecrawl_map
  - firecrawl_search
  - firecrawl_find_tools
  - firecrawl_search_feedback
  - firecrawl_feedback
  - firecrawl_crawl
  - firecrawl_check_crawl_status
  - firecrawl_extract
  - firecrawl_agent
  - firecrawl_agent_status
  - firecrawl_interact
  - firecrawl_interact_stop
  - firecrawl_parse
  - firecrawl_monitor_create
  - firecrawl_monitor_list
  - firecrawl_monitor_get
  - firecrawl_monitor_update
  - firecrawl_monitor_delete
  - firecrawl_monitor_run
  - firecrawl_monitor_checks
  - firecrawl_monitor_check
  - firecrawl_research_search_papers
  - firecrawl_research_inspect_paper
  - firecrawl_research_related_papers
  - firecrawl_research_read_paper
  - firecrawl_research_search_github
  - firecrawl_developer_search
  - firecrawl_credit_usage
smoke:
  env:
    FIRECRAWL_API_KEY: placeholder
  reaches:
    - {tool: firecrawl_research_read_paper, host: api.firecrawl.dev}
publish_image: true
