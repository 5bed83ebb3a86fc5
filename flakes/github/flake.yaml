name: github
description: Work with GitHub repositories, issues and pull requests
category: devtools
keywords: [pr, code review, git]
upstream:
  package: "@modelcontextprotocol/server-github"
  package_version: 2025.4.8
  license: MIT
  archived: true
runner: node
build:
  entrypoint: [node, node_modules/@modelcontextprotocol/server-github/dist/index.js]
env:
  - name: GITHUB_PERSONAL_ACCESS_TOKEN
    required: true
    secret: true
    description: A personal access token, limited to the repositories that the model may touch
network: [api.github.com]
tools:
  - create_or_update_file
  - search_repositories
  - create_repository
  - get_file_contents
  - push_files
  - create_issue
  - create_pull_request
  - fork_repository
  - create_branch
  - list_commits
  - list_issues
  - update_issue
  - add_issue_comment
  - search_code
  - search_issues
  - search_users
  - get_issue
  - get_pull_request
  - list_pull_requests
  - create_pull_request_review
  - merge_pull_request
  - get_pull_request_files
  - get_pull_request_status
  - update_pull_request_branch
  - get_pull_request_comments
  - get_pull_request_reviews
smoke:
  env: {GITHUB_PERSONAL_ACCESS_TOKEN: placeholder}
  reaches:
    - {tool: search_repositories, host: api.github.com}
publish_image: true
