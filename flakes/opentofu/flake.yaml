name: opentofu
description: Search the OpenTofu Registry and read the documentation of providers and modules
category: docs
keywords: [terraform, infrastructure as code, iac, hcl]
upstream:
  repo: https://github.com/opentofu/opentofu-mcp-server
  package: "@opentofu/opentofu-mcp-server"
  package_version: 0.1.5
  license: MPL-2.0
runner: node
build:
  entrypoint: [node, node_modules/@opentofu/opentofu-mcp-server/dist/index.js]
network: [api.opentofu.org]
tools:
  - search-opentofu-registry
  - get-provider-details
  - get-module-details
  - get-resource-docs
  - get-datasource-docs
smoke:
  reaches:
    - {tool: search-opentofu-registry, host: api.opentofu.org}
publish_image: true
