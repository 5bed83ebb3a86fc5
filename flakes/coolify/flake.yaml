name: coolify
description: Deploy and diagnose applications, databases and servers in Coolify
category: cloud
keywords: [paas, self-hosted, hosting, deployments]
upstream:
  repo: https://github.com/StuMason/coolify-mcp
  package: "@masonator/coolify-mcp"
  package_version: 3.5.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@masonator/coolify-mcp/dist/index.js]
env:
  - {name: COOLIFY_BASE_URL, required: true, description: "Your instance, such as http://localhost:8000"}
  - {name: COOLIFY_ACCESS_TOKEN, required: true, secret: true, description: An API token}
  - {name: COOLIFY_INSTANCES, secret: true, description: "Further instances, as a JSON list of objects with name, url and token"}
tools:
  - get_version
  - get_mcp_version
  - get_infrastructure_overview
  - diagnose_app
  - diagnose_server
  - find_issues
  - list_servers
  - get_server
  - server_resources
  - server_domains
  - list_destinations
  - validate_server
  - projects
  - environments
  - list_applications
  - get_application
  - application
  - logs
  - application_logs
  - list_databases
  - get_database
  - database
  - list_services
  - get_service
  - service
  - control
  - env_vars
  - list_deployments
  - deploy
  - deployment
  - private_keys
  - github_apps
  - database_backups
  - teams
  - cloud_tokens
  - storages
  - scheduled_tasks
  - hetzner
  - system
  - tags
  - search_docs
  - restart_project_apps
  - bulk_env_update
  - stop_all_apps
  - redeploy_project
smoke:
  env: {COOLIFY_BASE_URL: "https://placeholder.invalid", COOLIFY_ACCESS_TOKEN: placeholder}
  reaches:
    - {tool: list_servers, host: placeholder.invalid}
publish_image: true
