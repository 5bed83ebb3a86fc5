name: miro
description: Manage Miro boards and their items, with a community server
category: design
keywords: [whiteboard, sticky notes, mind map, canvas]
upstream:
  repo: https://github.com/k-jarzyna/mcp-miro
  package: "@k-jarzyna/mcp-miro"
  package_version: "1.0.11"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@k-jarzyna/mcp-miro/build/index.js]
env:
  - {name: MIRO_ACCESS_TOKEN, required: true, secret: true, description: The access token of your Miro app}
network: [api.miro.com]
tools:
  - list-boards
  - create-board
  - update-board
  - delete-board
  - copy-board
  - get-specific-board
  - get-items-on-board
  - get-specific-item
  - update-item-position
  - delete-item
  - create-app-card-item
  - get-app-card-item
  - update-app-card-item
  - delete-app-card-item
  - create-card-item
  - get-card-item
  - update-card-item
  - delete-card-item
  - create-connector
  - get-connectors
  - get-specific-connector
  - update-connector
  - delete-connector
  - create-sticky-note-item
  - get-sticky-note-item
  - update-sticky-note-item
  - delete-sticky-note-item
  - create-frame
  - get-frame-item
  - update-frame-item
  - delete-frame-item
  - create-document-item
  - get-document-item
  - update-document-item
  - delete-document-item
  - create-text-item
  - get-text-item
  - update-text-item
  - delete-text-item
  - create-items-in-bulk
  - create-image-item-using-url
  - create-image-item-using-file
  - get-image-item
  - update-image-item
  - update-image-item-using-file
  - delete-image-item
  - create-shape-item
  - get-shape-item
  - update-shape-item
  - delete-shape-item
  - create-embed-item
  - get-embed-item
  - update-embed-item
  - delete-embed-item
  - create-tag
  - get-tag
  - get-all-tags
  - update-tag
  - delete-tag
  - attach-tag
  - detach-tag
  - get-item-tags
  - get-all-board-members
  - get-specific-board-member
  - remove-board-member
  - share-board
  - update-board-member
  - create-group
  - get-all-groups
  - get-group
  - get-group-items
  - update-group
  - ungroup-items
  - delete-group
  - create-items-in-bulk-using-file
  - create-mindmap-node
  - get-mindmap-node
  - get-mindmap-nodes
  - delete-mindmap-node
  - get-board-classification
  - update-board-classification
  - create-board-export-job
  - get-board-export-job-status
  - get-board-export-job-results
  - get-audit-logs
  - get-organization-info
  - get-organization-members
  - get-organization-member
  - add-project-member
  - get-project-member
  - remove-project-member
  - get-all-cases
  - get-case
  - get-all-legal-holds
  - get-legal-hold
  - get-legal-hold-content-items
  - get-board-content-logs
smoke:
  env:
    MIRO_ACCESS_TOKEN: placeholder
  reaches:
    - {tool: list-boards, args: {}, host: api.miro.com}
publish_image: true
