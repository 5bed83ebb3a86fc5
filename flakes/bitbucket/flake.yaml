name: bitbucket
description: Read and change Bitbucket Cloud repositories and pull requests through its API, without cloning
category: devtools
keywords: [atlassian, git, code review, pipelines]
upstream:
  repo: https://github.com/aashari/mcp-server-atlassian-bitbucket
  package: "@aashari/mcp-server-atlassian-bitbucket"
  package_version: "3.1.0"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@aashari/mcp-server-atlassian-bitbucket/dist/index.js]
env:
  - {name: ATLASSIAN_USER_EMAIL, required: true, description: "Your Atlassian account's email address, such as me@example.com"}
  - {name: ATLASSIAN_API_TOKEN, required: true, secret: true, description: An API token with scopes for Bitbucket}
  - {name: BITBUCKET_DEFAULT_WORKSPACE, description: The workspace to use when a call names none}
network: [api.bitbucket.org]
tools:
  - bb_get
  - bb_post
  - bb_put
  - bb_patch
  - bb_delete
  - bb_clone
smoke:
  env: {ATLASSIAN_USER_EMAIL: placeholder@example.invalid, ATLASSIAN_API_TOKEN: placeholder}
  reaches:
    - {tool: bb_get, args: {path: /workspaces}, host: api.bitbucket.org}
publish_image: true
