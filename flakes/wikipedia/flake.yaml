name: wikipedia
description: Search and read Wikipedia
category: knowledge
keywords: [encyclopedia, articles, facts]
upstream:
  repo: https://github.com/rudra-ravi/wikipedia-mcp
  package: wikipedia-mcp
  package_version: "2.0.1"
  license: MIT
runner: python
build:
  entrypoint: [wikipedia-mcp]
args: ["--language=${WIKIPEDIA_LANGUAGE}"]
env:
  - name: WIKIPEDIA_LANGUAGE
    default: en
    description: The edition
  - name: WIKIPEDIA_ACCESS_TOKEN
    secret: true
    description: For higher rate limits
network: ["*.wikipedia.org"]
tools:
  - search_wikipedia
  - wikipedia_search_wikipedia
  - test_wikipedia_connectivity
  - wikipedia_test_wikipedia_connectivity
  - get_article
  - wikipedia_get_article
  - get_summary
  - wikipedia_get_summary
  - summarize_article_for_query
  - wikipedia_summarize_article_for_query
  - summarize_article_section
  - wikipedia_summarize_article_section
  - extract_key_facts
  - wikipedia_extract_key_facts
  - get_related_topics
  - wikipedia_get_related_topics
  - get_sections
  - wikipedia_get_sections
  - get_links
  - wikipedia_get_links
  - get_coordinates
  - wikipedia_get_coordinates
smoke:
  reaches:
    - {tool: search_wikipedia, host: en.wikipedia.org}
publish_image: true
