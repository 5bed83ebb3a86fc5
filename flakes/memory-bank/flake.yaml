name: memory-bank
description: Keep notes about each project as files that last between conversations
category: knowledge
keywords: [context, markdown, remember, cline]
upstream:
  repo: https://github.com/alioshr/memory-bank-mcp
  package: "@allpepper/memory-bank-mcp"
  package_version: 0.2.2
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@allpepper/memory-bank-mcp/dist/main/index.js]
env:
  - {name: MEMORY_BANK_ROOT, default: /bank, description: "Where the notes are. Leave it, and choose a folder with the mount"}
mounts:
  - {name: bank, target: /bank, writable: true, optional: true, description: "The notes, with one folder for each project"}
network: none
tools:
  - list_projects
  - list_project_files
  - memory_bank_read
  - memory_bank_write
  - memory_bank_update
smoke:
  calls:
    - tool: memory_bank_write
      args: {projectName: shop, fileName: brief.md, content: Sells teapots}
    - tool: memory_bank_read
      args: {projectName: shop, fileName: brief.md}
      expect:
        - target: result.content[0].text
          matcher: {contains: Sells teapots}
publish_image: true
