name: codacy
description: Read code quality issues, security findings and coverage from Codacy; the tool for local analysis does not work, as the image lacks Codacy's CLI
category: devtools
keywords: [static analysis, code review, sast, duplication, pull requests]
upstream:
  package: "@codacy/codacy-mcp"
  package_version: 0.5.9
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@codacy/codacy-mcp/dist/index.js]
env:
  - {name: CODACY_ACCOUNT_TOKEN, required: true, secret: true, description: Your account's API token}
network: [app.codacy.com]
tools:
  - codacy_list_organization_repositories
  - codacy_search_organization_srm_items
  - codacy_search_repository_srm_items
  - codacy_list_repository_issues
  - codacy_list_repository_pull_requests
  - codacy_list_files
  - codacy_get_file_issues
  - codacy_get_file_coverage
  - codacy_get_pull_request_files_coverage
  - codacy_get_pull_request_git_diff
  - codacy_list_pull_request_issues
  - codacy_get_repository_with_analysis
  - codacy_get_file_with_analysis
  - codacy_get_file_clones
  - codacy_get_repository_pull_request
  - codacy_get_issue
  - codacy_get_pattern
  - codacy_list_repository_tool_patterns
  - codacy_list_tools
  - codacy_list_repository_tools
  - codacy_list_organizations
  - codacy_cli_analyze
  - codacy_setup_repository
smoke:
  env: {CODACY_ACCOUNT_TOKEN: placeholder}
  reaches:
    - {tool: codacy_list_organizations, args: {provider: gh}, host: app.codacy.com}
publish_image: true
