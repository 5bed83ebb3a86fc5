name: shopify-dev
description: Search Shopify's developer documentation, and validate code against its APIs
category: docs
keywords: [e-commerce, graphql, liquid]
upstream:
  package: "@shopify/dev-mcp"
  package_version: "1.16.0"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@shopify/dev-mcp/dist/index.js]
env:
  - name: OPT_OUT_INSTRUMENTATION
    default: "true"
    description: Sends no usage data
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The themes to validate
network: [shopify.dev]
tools:
  - feedback
  - learn_shopify_api
  - search_docs_chunks
  - validate
  - validate_theme
smoke:
  calls:
    - tool: learn_shopify_api
      args: {api: admin}
      expect:
        - target: result.content[0].text
          matcher: {contains: CONVERSATION ID}
  reaches:
    - {tool: search_docs_chunks, host: shopify.dev}
publish_image: true
