name: fetch
description: Fetch a web page and give it to the model as Markdown
category: web
keywords: [url, download, http, website]
upstream:
  repo: https://github.com/modelcontextprotocol/servers
  package: mcp-server-fetch
  package_version: 2026.10.24
  license: MIT
runner: python
build:
  entrypoint: [mcp-server-fetch]
tools:
  - fetch
# There is no smoke.reaches: the server refuses addresses that are not public, and so those of the probe's sandbox.
publish_image: true
