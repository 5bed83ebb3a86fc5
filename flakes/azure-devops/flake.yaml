name: azure-devops
description: Work with Azure DevOps work items, repositories and pipelines
category: devtools
keywords: [ado, microsoft, boards, tickets]
upstream:
  repo: https://github.com/microsoft/azure-devops-mcp
  package: "@azure-devops/mcp"
  package_version: "2.10.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@azure-devops/mcp/dist/index.js]
  system_packages: [libsecret-1-0]
  build_packages: [g++, make, python3, libsecret-1-dev, pkg-config]
  install_scripts: [keytar]
args: ["${AZURE_DEVOPS_ORG}", --authentication, pat]
workdir: /workspace
env:
  - name: AZURE_DEVOPS_ORG
    required: true
    description: The organization's name, such as contoso for dev.azure.com/contoso
  - name: PERSONAL_ACCESS_TOKEN
    required: true
    secret: true
    description: EMAIL:TOKEN, in base64
mounts:
  - name: workspace
    target: /workspace
    writable: true
    optional: true
    description: Where artifacts are saved
waivers:
  - check: install-scripts
    reason: keytar is a native module that the server loads when it starts; its script compiles it, without a network
tools:
  - core_list_project_teams
  - core_list_projects
  - core_get_identity_ids
  - work
  - work_iteration_write
  - work_capacity_write
  - pipelines_build
  - pipelines_build_log
  - pipelines_definition
  - pipelines_run
  - pipelines_artifact
  - pipelines_write
  - repo_repository
  - repo_pull_request
  - repo_pull_request_thread
  - repo_branch
  - repo_file
  - repo_search_commits
  - repo_pull_request_write
  - repo_pull_request_thread_write
  - repo_create_branch
  - wit_work_item
  - wit_query
  - wit_backlog
  - wit_work_item_attachment
  - wit_work_item_write
  - wit_work_item_comment_write
  - wit_work_item_link_write
  - wiki
  - wiki_upsert_page
  - testplan
  - testplan_show_test_results_from_build_id
  - testplan_test_plan_write
  - testplan_test_suite_write
  - testplan_test_case_write
  - search_code
  - search_wiki
  - search_workitem
  - advsec_get_alerts
  - advsec_get_alert_details
smoke:
  env:
    AZURE_DEVOPS_ORG: placeholder
    PERSONAL_ACCESS_TOKEN: placeholder
  reaches:
    - {tool: core_list_project_teams, host: dev.azure.com}
publish_image: true
