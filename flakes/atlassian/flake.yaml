name: atlassian
description: Work with Jira issues and Confluence pages
category: productivity
keywords: [tickets, sprints, wiki]
upstream:
  package: mcp-atlassian
  package_version: "0.23.1"
  license: MIT
runner: python
build:
  entrypoint: [mcp-atlassian]
workdir: /workspace
env:
  - name: JIRA_URL
    description: Your Jira, such as https://example.atlassian.net or http://localhost:8080
  - name: JIRA_USERNAME
    description: Your email address there, such as me@example.com
  - name: JIRA_API_TOKEN
    secret: true
    description: Its token, for the cloud
  - name: JIRA_PERSONAL_TOKEN
    secret: true
    description: A token for Data Center
  - name: CONFLUENCE_URL
    description: Your Confluence, such as https://example.atlassian.net/wiki or http://localhost:8090
  - name: CONFLUENCE_USERNAME
    description: Your email address there, such as me@example.com
  - name: CONFLUENCE_API_TOKEN
    secret: true
    description: Its token, for the cloud
  - name: CONFLUENCE_PERSONAL_TOKEN
    secret: true
    description: A token for Data Center
  - name: READ_ONLY_MODE
    description: With true, offers only the tools that read
  - name: JIRA_CLIENT_CERT
    file: read
    description: The file of your client certificate for Jira
  - name: JIRA_CLIENT_KEY
    secret: true
    file: read
    description: The file of that certificate's key
  - name: CONFLUENCE_CLIENT_CERT
    file: read
    description: The file of your client certificate for Confluence
  - name: CONFLUENCE_CLIENT_KEY
    secret: true
    file: read
    description: The file of that certificate's key
credentials:
  one_of:
    - [JIRA_URL, JIRA_USERNAME, JIRA_API_TOKEN]
    - [JIRA_URL, JIRA_PERSONAL_TOKEN]
    - [CONFLUENCE_URL, CONFLUENCE_USERNAME, CONFLUENCE_API_TOKEN]
    - [CONFLUENCE_URL, CONFLUENCE_PERSONAL_TOKEN]
mounts:
  - name: workspace
    target: /workspace
    writable: true
    optional: true
    description: Where attachments are read and saved
tools:
  - jira_get_user_profile
  - jira_search_assignable_users
  - jira_get_issue_watchers
  - jira_add_watcher
  - jira_remove_watcher
  - jira_get_issue
  - jira_search
  - jira_search_fields
  - jira_get_field_options
  - jira_get_project_issues
  - jira_get_transitions
  - jira_get_worklog
  - jira_download_attachments
  - jira_get_issue_images
  - jira_get_agile_boards
  - jira_get_board_issues
  - jira_get_sprints_from_board
  - jira_get_sprint_issues
  - jira_get_link_types
  - jira_create_issue
  - jira_batch_create_issues
  - jira_batch_get_changelogs
  - jira_update_issue
  - jira_assign_issue
  - jira_delete_issue
  - jira_move_issue
  - jira_add_comment
  - jira_edit_comment
  - jira_add_worklog
  - jira_link_to_epic
  - jira_create_issue_link
  - jira_create_remote_issue_link
  - jira_remove_issue_link
  - jira_transition_issue
  - jira_create_sprint
  - jira_update_sprint
  - jira_add_issues_to_sprint
  - jira_move_issues_to_backlog
  - jira_get_project_issue_types
  - jira_get_create_fields
  - jira_get_project_versions
  - jira_get_project_components
  - jira_get_all_projects
  - jira_search_projects
  - jira_get_project_fields
  - jira_get_service_desk_for_project
  - jira_get_service_desk_queues
  - jira_get_queue_issues
  - jira_get_request_types
  - jira_get_request_type_fields
  - jira_create_customer_request
  - jira_create_version
  - jira_batch_create_versions
  - jira_update_version
  - jira_get_issue_proforma_forms
  - jira_get_proforma_form_details
  - jira_update_proforma_form_answers
  - jira_get_issue_dates
  - jira_get_issue_sla
  - jira_get_issue_development_info
  - jira_get_issues_development_info
  - jira_get_project_epic_hierarchy
  - jira_get_cross_project_dependencies
  - confluence_search
  - confluence_get_page
  - confluence_get_page_children
  - confluence_get_space_page_tree
  - confluence_get_comments
  - confluence_get_labels
  - confluence_add_label
  - confluence_create_page
  - confluence_update_page
  - confluence_update_page_section
  - confluence_delete_page
  - confluence_move_page
  - confluence_add_comment
  - confluence_reply_to_comment
  - confluence_get_inline_comments
  - confluence_add_inline_comment
  - confluence_search_user
  - confluence_get_page_history
  - confluence_get_page_diff
  - confluence_get_page_views
  - confluence_upload_attachment
  - confluence_upload_attachments
  - confluence_get_attachments
  - confluence_download_attachment
  - confluence_download_content_attachments
  - confluence_delete_attachment
  - confluence_get_page_images
  - confluence_list_page_templates
  - confluence_get_page_template
  - confluence_create_page_from_template
  - confluence_get_page_restrictions
  - confluence_set_page_restrictions
  - confluence_copy_page
  - confluence_check_content_permissions
  - confluence_get_space_permissions
# The server lists only the tools of the products that it has a login for.
smoke:
  env:
    JIRA_URL: https://jira.placeholder.invalid
    JIRA_PERSONAL_TOKEN: placeholder
    CONFLUENCE_URL: https://confluence.placeholder.invalid
    CONFLUENCE_PERSONAL_TOKEN: placeholder
  reaches:
    - {tool: jira_get_issue, args: {issue_key: PROJ-1}, host: jira.placeholder.invalid}
    - {tool: confluence_search, args: {query: hello}, host: confluence.placeholder.invalid}
publish_image: true
