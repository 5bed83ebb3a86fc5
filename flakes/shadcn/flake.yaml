name: shadcn
description: Browse and search the components of the shadcn/ui registry
category: design
keywords: [react, tailwind, frontend]
upstream:
  repo: https://github.com/shadcn-ui/ui
  package: shadcn
  package_version: "4.24.1"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/shadcn/dist/index.js]
args: [mcp]
workdir: /workspace
mounts:
  - name: workspace
    target: /workspace
    optional: true
    description: The project, with its components.json
network: [ui.shadcn.com]
tools:
  - get_project_registries
  - list_items_in_registries
  - search_items_in_registries
  - view_items_in_registries
  - get_item_examples_from_registries
  - get_add_command_for_items
  - get_audit_checklist
smoke:
  calls:
    - tool: get_audit_checklist
      expect:
        - target: result.content[0].text
          matcher: {contains: Checklist}
  reaches:
    - {tool: view_items_in_registries, host: ui.shadcn.com}
publish_image: true
