name: backlog
description: Work with Backlog projects, issues and wikis
category: productivity
keywords: [nulab, tickets]
upstream:
  repo: https://github.com/nulab/backlog-mcp-server
  package: backlog-mcp-server
  package_version: "0.20.4"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/backlog-mcp-server/build/index.js]
env:
  - name: BACKLOG_DOMAIN
    required: true
    description: Your space's domain, such as example.backlog.com
  - name: BACKLOG_API_KEY
    required: true
    secret: true
    description: Your key
  - name: ENABLE_TOOLSETS
    description: The groups of tools to offer, such as project,issue
tools:
  - get_space
  - get_space_activities
  - get_users
  - get_user_stars_count
  - get_myself
  - get_user_recent_updates
  - get_project_list
  - add_project
  - get_project
  - get_project_users
  - update_project
  - get_issue
  - get_issues
  - count_issues
  - add_issue
  - update_issue
  - delete_issue
  - get_issue_comments
  - add_issue_comment
  - update_issue_comment
  - get_related_issues
  - add_related_issue
  - remove_related_issue
  - get_priorities
  - get_categories
  - add_category
  - get_custom_fields
  - get_issue_types
  - get_resolutions
  - get_watching_list_items
  - get_watching_list_count
  - add_watching
  - update_watching
  - delete_watching
  - mark_watching_as_read
  - get_version_milestone_list
  - add_version_milestone
  - update_version_milestone
  - delete_version
  - get_wiki_pages
  - get_wikis_count
  - get_wiki
  - add_wiki
  - update_wiki
  - get_git_repositories
  - get_git_repository
  - get_pull_requests
  - get_pull_requests_count
  - get_pull_request
  - add_pull_request
  - update_pull_request
  - get_pull_request_comments
  - add_pull_request_comment
  - update_pull_request_comment
  - get_documents
  - get_document_tree
  - get_document
  - add_document
  - get_notifications
  - count_notifications
  - reset_unread_notification_count
  - mark_notification_as_read
  - get_issue_attachment
smoke:
  env:
    BACKLOG_DOMAIN: placeholder.invalid
    BACKLOG_API_KEY: placeholder
  reaches:
    - {tool: get_project_list, host: placeholder.invalid}
publish_image: true
