name: asana
description: Search and manage Asana tasks, projects and comments
category: productivity
keywords: [project management, todo, subtasks]
upstream:
  repo: https://github.com/roychri/mcp-server-asana
  package: "@roychri/mcp-server-asana"
  package_version: 1.8.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@roychri/mcp-server-asana/dist/index.js]
env:
  - {name: ASANA_ACCESS_TOKEN, required: true, secret: true, description: Your personal access token}
  - {name: READ_ONLY_MODE, description: "With true, offers only the tools that read"}
network: [app.asana.com]
tools:
  - asana_list_workspaces
  - asana_search_projects
  - asana_get_my_tasks
  - asana_search_tasks
  - asana_get_task
  - asana_create_task
  - asana_get_task_stories
  - asana_update_task
  - asana_get_project
  - asana_get_project_task_counts
  - asana_get_project_sections
  - asana_get_tasks_for_project
  - asana_create_project
  - asana_create_task_story
  - asana_add_task_dependencies
  - asana_add_task_dependents
  - asana_create_subtask
  - asana_get_subtasks
  - asana_get_multiple_tasks_by_gid
  - asana_get_project_status
  - asana_get_project_statuses
  - asana_create_project_status
  - asana_delete_project_status
  - asana_set_parent_for_task
  - asana_get_tag
  - asana_get_tags_for_task
  - asana_get_tags_for_workspace
  - asana_update_tag
  - asana_delete_tag
  - asana_get_tasks_for_tag
  - asana_create_tag_for_workspace
  - asana_add_tag_to_task
  - asana_remove_tag_from_task
  - asana_add_project_to_task
  - asana_remove_project_from_task
  - asana_delete_task
  - asana_create_section
  - asana_update_section
  - asana_delete_section
  - asana_add_task_to_section
  - asana_update_project
smoke:
  env: {ASANA_ACCESS_TOKEN: placeholder}
  reaches:
    - {tool: asana_list_workspaces, host: app.asana.com}
publish_image: true
