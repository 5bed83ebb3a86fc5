name: glean
description: Search your company's documents and people in Glean, and ask its assistant
category: knowledge
keywords: [enterprise search, intranet, directory, rag]
upstream:
  repo: https://github.com/gleanwork/mcp-server
  package: "@gleanwork/local-mcp-server"
  package_version: 0.7.6
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@gleanwork/local-mcp-server/build/index.js]
env:
  - {name: GLEAN_INSTANCE, required: true, description: "Your instance's name, such as acme for acme-be.glean.com"}
  - {name: GLEAN_API_TOKEN, required: true, secret: true, description: A token for the Client API}
  - {name: GLEAN_ACT_AS, description: "With a global token, the user to act as, such as me@example.com"}
network: ["*.glean.com"]
tools:
  - company_search
  - chat
  - people_profile_search
smoke:
  env: {GLEAN_INSTANCE: placeholder, GLEAN_API_TOKEN: placeholder}
  reaches:
    - {tool: company_search, args: {query: holidays}, host: placeholder-be.glean.com}
publish_image: true
