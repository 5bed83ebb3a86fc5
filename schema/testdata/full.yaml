name: notes
description: Search and edit a folder of notes
category: files
upstream:
  repo: https://github.com/example/servers
  commit: 0123456789abcdef0123456789abcdef01234567
  subpath: src/notes
  license: MIT
runner: node
runner_version: "24"
build:
  install: npm ci
  build: npm run build
  entrypoint: [node, dist/index.js]
  system_packages: [git]
args: [/workspace]
transport: stdio
env:
  - {name: NOTES_TOKEN, required: true, secret: true, description: API token}
  - {name: LOG_LEVEL, default: info}
mounts:
  - {name: workspace, target: /workspace, writable: true}
state: [/data]
network: [api.example.com]
permissions: {writable: [/app/logs], memory: 2g}
waivers: [{check: install-scripts, reason: reviewed}]
tools: [search_notes, edit_note]
smoke:
  env: {NOTES_TOKEN: placeholder}
  calls:
    - tool: search_notes
      args: {query: hello}
      expect:
        - target: result.content[0].text
          matcher: {contains: hello}
publish_image: true
