name: workos-docs
description: Search the copy of WorkOS's documentation, examples and changelogs that comes with the server
category: docs
keywords: [authkit, sso, scim, authentication]
upstream:
  package: "@workos/mcp-docs-server"
  package_version: 0.2.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@workos/mcp-docs-server/dist/index.js]
network: none
tools:
  - workos_docs
  - workos_search
  - workos_examples
  - workos_changelogs
smoke:
  calls:
    - tool: workos_search
      args: {query: directory sync}
      expect:
        - target: result.content[0].text
          matcher: {contains: directory-sync}
publish_image: true
