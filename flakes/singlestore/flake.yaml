name: singlestore
description: Manage and query SingleStore workspaces
category: database
keywords: [sql, memsql]
upstream:
  package: singlestore-mcp-server
  package_version: "0.4.19"
  license: MIT
runner: python
build:
  entrypoint: [singlestore-mcp-server]
args: [start]
env:
  - name: MCP_API_KEY
    required: true
    secret: true
    description: A management API key
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The notebooks to upload
tools:
  - get_user_info
  - organization_info
  - workspace_groups_info
  - workspaces_info
  - resume_workspace
  - list_starter_workspaces
  - create_starter_workspace
  - terminate_starter_workspace
  - list_regions
  - list_sharedtier_regions
  - run_sql
  - create_notebook_file
  - upload_notebook_file
  - create_job_from_notebook
  - get_job
  - delete_job
  - stage_list_files
  - stage_get_file
  - stage_create_folder
  - stage_upload_file
  - stage_move
  - stage_delete
  - list_cloud_functions
  - get_cloud_function
  - create_cloud_function
  - update_cloud_function
  - delete_cloud_function
  - get_cloud_function_token
smoke:
  env:
    MCP_API_KEY: placeholder
  reaches:
    - {tool: list_starter_workspaces, host: api.singlestore.com}
publish_image: true
