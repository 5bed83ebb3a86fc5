name: shortcut
description: Work with Shortcut stories, epics and iterations
category: productivity
keywords: [clubhouse, tickets, sprints]
upstream:
  repo: https://github.com/useshortcut/mcp-server-shortcut
  package: "@shortcut/mcp"
  package_version: "0.25.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@shortcut/mcp/dist/index.js]
env:
  - name: SHORTCUT_API_TOKEN
    required: true
    secret: true
    description: Your Shortcut token
  - name: SHORTCUT_READONLY
    description: With true, offers only the tools that read
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The files to attach to stories
network: [api.app.shortcut.com]
tools:
  - users-get-current
  - users-get-current-teams
  - users-list
  - stories-get-by-id
  - stories-get-history
  - stories-search
  - stories-get-branch-name
  - stories-create
  - stories-update
  - stories-upload-file
  - stories-assign-current-user
  - stories-unassign-current-user
  - stories-create-comment
  - stories-create-subtask
  - stories-add-subtask
  - stories-remove-subtask
  - stories-add-task
  - stories-update-task
  - stories-add-relation
  - stories-add-external-link
  - stories-remove-external-link
  - stories-set-external-links
  - stories-get-by-external-link
  - iterations-get-stories
  - iterations-get-by-id
  - iterations-search
  - iterations-create
  - iterations-update
  - iterations-delete
  - iterations-get-active
  - iterations-get-upcoming
  - epics-get-by-id
  - epics-search
  - epics-create
  - epics-update
  - epics-create-comment
  - epics-delete
  - objectives-get-by-id
  - objectives-search
  - teams-get-by-id
  - teams-list
  - workflows-get-default
  - workflows-get-by-id
  - workflows-list
  - documents-create
  - documents-update
  - documents-list
  - documents-search
  - documents-get-by-id
  - labels-list
  - labels-get-stories
  - labels-create
  - projects-list
  - projects-get-by-id
  - projects-get-stories
  - custom-fields-list
smoke:
  env:
    SHORTCUT_API_TOKEN: placeholder
  reaches:
    - {tool: users-list, host: api.app.shortcut.com}
publish_image: true
