name: ripgrep
description: Search the text of your files with ripgrep
category: files
keywords: [grep, rg, regex, find]
upstream:
  repo: https://github.com/mcollina/mcp-ripgrep
  package: mcp-ripgrep
  package_version: 0.4.0
  license: MIT
runner: node
build:
  entrypoint: [node, /app/node_modules/mcp-ripgrep/dist/index.js]
  system_packages: [ripgrep]
workdir: /workspace
mounts:
  - {name: workspace, target: /workspace, multiple: true, description: The folders to search}
network: none
tools:
  - search
  - advanced-search
  - count-matches
  - list-files
  - list-file-types
smoke:
  setup: echo 'a needle in hay' >/workspace/note.txt
  calls:
    - tool: search
      args: {pattern: ne+dle, path: /workspace}
      expect:
        - target: result.content[0].text
          matcher: {contains: in hay}
publish_image: true
