name: todoist
description: Work with Todoist tasks and projects
category: productivity
keywords: [todo, to-do list, reminders]
upstream:
  repo: https://github.com/Doist/todoist-mcp
  package: "@doist/todoist-mcp"
  package_version: "11.0.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@doist/todoist-mcp/dist/main.js]
env:
  - name: TODOIST_API_KEY
    required: true
    secret: true
    description: Your Todoist token
tools:
  - add-tasks
  - complete-tasks
  - uncomplete-tasks
  - update-tasks
  - reschedule-tasks
  - find-tasks
  - find-tasks-by-date
  - find-completed-tasks
  - add-projects
  - update-projects
  - find-projects
  - project-management
  - project-move
  - add-sections
  - update-sections
  - find-sections
  - add-comments
  - find-comments
  - update-comments
  - add-reminders
  - find-reminders
  - update-reminders
  - view-attachment
  - add-labels
  - update-labels
  - find-labels
  - find-filters
  - add-filters
  - update-filters
  - find-activity
  - get-productivity-stats
  - get-project-health
  - get-project-activity-stats
  - analyze-project-health
  - get-workspace-insights
  - get-overview
  - delete-object
  - fetch-object
  - reorder-objects
  - user-info
  - find-project-collaborators
  - manage-assignments
  - list-workspaces
  - search
  - fetch
smoke:
  env:
    TODOIST_API_KEY: placeholder
  reaches:
    - {tool: list-workspaces, host: api.todoist.com}
publish_image: true
