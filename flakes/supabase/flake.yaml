name: supabase
description: Manage Supabase projects, run SQL and migrations, and deploy edge functions
category: database
keywords: [postgres, backend, edge functions, migrations]
upstream:
  repo: https://github.com/supabase/mcp
  package: "@supabase/mcp-server-supabase"
  package_version: 0.13.0
  license: Apache-2.0
runner: node
build:
  entrypoint:
    - sh
    - -c
    - '[ "$SUPABASE_READ_ONLY" != true ] || set -- "$@" --read-only; exec "$0" "$@"'
    - node
    - node_modules/@supabase/mcp-server-supabase/dist/cli.js
# The feature docs is left out: with it, the server downloads a schema before it lists any tool.
args:
  - --features=account,database,debugging,development,functions,branching,storage
  - --project-ref=${SUPABASE_MCP_PROJECT_REF}
env:
  - name: SUPABASE_ACCESS_TOKEN
    required: true
    secret: true
    description: A personal access token of your Supabase account
  - name: SUPABASE_MCP_PROJECT_REF
    description: The ID of the only project to work on. The tools for the account are then left out
  - name: SUPABASE_READ_ONLY
    description: With true, SQL only reads and nothing is changed
network: [api.supabase.com]
tools:
  - list_organizations
  - get_organization
  - list_projects
  - get_project
  - get_cost
  - confirm_cost
  - create_project
  - pause_project
  - restore_project
  - list_tables
  - list_extensions
  - list_migrations
  - apply_migration
  - execute_sql
  - query_logs
  - get_advisors
  - get_project_url
  - get_publishable_keys
  - generate_typescript_types
  - list_edge_functions
  - get_edge_function
  - deploy_edge_function
  - create_branch
  - list_branches
  - delete_branch
  - merge_branch
  - reset_branch
  - rebase_branch
  - list_storage_buckets
  - get_storage_config
  - update_storage_config
smoke:
  env:
    SUPABASE_ACCESS_TOKEN: placeholder
  reaches:
    - {tool: execute_sql, args: {project_id: placeholder, query: SELECT 1}, host: api.supabase.com}
publish_image: true
