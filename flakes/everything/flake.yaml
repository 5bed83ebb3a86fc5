name: everything
description: Exercises every feature of MCP, for testing clients; it has no network, so its gzip tool takes only data URIs
category: testing
keywords: [demo, example, reference]
upstream:
  repo: https://github.com/modelcontextprotocol/servers
  package: "@modelcontextprotocol/server-everything"
  package_version: 2026.8.31
  # The package refers to its repository's licence file, which holds both.
  license: Apache-2.0 AND MIT
runner: node
build:
  entrypoint: [node, node_modules/@modelcontextprotocol/server-everything/dist/index.js]
network: none
tools:
  - echo
  - get-annotated-message
  - get-env
  - get-resource-links
  - get-resource-reference
  - get-structured-content
  - get-sum
  - get-tiny-image
  - gzip-file-as-resource
  - toggle-simulated-logging
  - toggle-subscriber-updates
  - trigger-long-running-operation
  - simulate-research-query
smoke:
  calls:
    - tool: echo
      args: {message: hello}
      expect:
        - target: result.content[0].text
          matcher: {contains: hello}
    - tool: get-sum
      args: {a: 40, b: 2}
      expect:
        - target: result.content[0].text
          matcher: {contains: "42"}
publish_image: true
