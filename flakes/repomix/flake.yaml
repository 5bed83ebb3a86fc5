name: repomix
description: Pack a folder of code into one file for a model to read and search; it has no network, so it cannot pack remote repositories
category: devtools
keywords: [codebase, repository, context]
upstream:
  repo: https://github.com/yamadashy/repomix
  package: repomix
  package_version: "1.19.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/repomix/bin/repomix.cjs]
  lock_date: "2026-12-25"
args: [--mcp]
workdir: /workspace
mounts:
  - name: workspace
    target: /workspace
    multiple: true
    description: The code
network: none
tools:
  - pack_codebase
  - read_repomix_output
  - grep_repomix_output
  - pack_remote_repository
  - generate_skill
  - attach_packed_output
smoke:
  setup: |
    echo 'hello' >/workspace/greeting.txt
  calls:
    - tool: pack_codebase
      args: {directory: /workspace}
      expect:
        - target: result.content[0].text
          matcher: {contains: Successfully packed}
publish_image: true
