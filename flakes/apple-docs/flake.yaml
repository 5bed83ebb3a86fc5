name: apple-docs
description: Search Apple's developer documentation, sample code and WWDC transcripts; it is not made by Apple
category: docs
keywords: [swift, swiftui, ios, macos, uikit, xcode]
upstream:
  repo: https://github.com/kimsungwhee/apple-docs-mcp
  package: "@kimsungwhee/apple-docs-mcp"
  package_version: 1.0.26
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@kimsungwhee/apple-docs-mcp/dist/index.js]
network: [developer.apple.com]
tools:
  - search_apple_docs
  - get_apple_doc_content
  - list_technologies
  - search_framework_symbols
  - get_related_apis
  - resolve_references_batch
  - get_platform_compatibility
  - find_similar_apis
  - get_documentation_updates
  - get_technology_overviews
  - get_sample_code
  - list_wwdc_videos
  - search_wwdc_content
  - get_wwdc_video
  - get_wwdc_code_examples
  - browse_wwdc_topics
  - find_related_wwdc_videos
  - list_wwdc_years
smoke:
  calls:
    - tool: list_wwdc_years
      expect:
        - target: result.content[0].text
          matcher: {contains: "2024"}
  reaches:
    - {tool: list_technologies, host: developer.apple.com}
# The package contains Apple's transcripts, which its own licence does not cover.
publish_image: false
