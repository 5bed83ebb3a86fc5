name: aesthetics-wiki-mcp
description: Search and read the Aesthetics Wiki
category: knowledge
keywords: [fashion, style, subculture]
upstream:
  repo: https://github.com/leonardoca1/aesthetics-wiki-mcp
  package: aesthetics-wiki-mcp
  package_version: 0.2.0
  license: MIT
runner: python
build:
  entrypoint: [aesthetics-wiki-mcp]
network: [aesthetics.fandom.com]
tools:
  - search_aesthetic
  - get_aesthetic
  - list_related
  - get_aesthetic_images
  - random_aesthetic
smoke:
  reaches:
    - {tool: search_aesthetic, host: aesthetics.fandom.com}
publish_image: true
