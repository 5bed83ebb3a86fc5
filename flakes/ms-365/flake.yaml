name: ms-365
description: Work with Outlook, OneDrive and Excel in Microsoft 365, after a device-code login
category: productivity
keywords: [office, email, mail, calendar, teams, sharepoint, m365]
upstream:
  repo: https://github.com/Softeria/ms-365-mcp-server
  package: "@softeria/ms-365-mcp-server"
  package_version: "0.155.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@softeria/ms-365-mcp-server/dist/index.js]
env:
  - name: MS365_MCP_TOKEN_CACHE_PATH
    default: /data/tokens.json
    description: Where the login is kept
  - name: MS365_MCP_SELECTED_ACCOUNT_PATH
    default: /data/account.json
    description: Where the chosen account is kept
  - name: MS365_MCP_CLIENT_ID
    description: An app registration of your own
  - name: MS365_MCP_TENANT_ID
    description: Its tenant
  - name: MS365_MCP_ORG_MODE
    description: With true, adds Teams and SharePoint
  - name: READ_ONLY
    description: With true, offers only the tools that read
credentials:
  login: true
state: [/data]
tools:
  - login
  - logout
  - verify-login
  - list-accounts
  - select-account
  - remove-account
  - graph-batch
  - get-drive-item
  - move-rename-onedrive-item
  - delete-onedrive-file
  - list-folder-files
  - create-onedrive-folder
  - upload-file-content
  - copy-drive-item
  - create-drive-item-share-link
  - create-upload-session
  - get-drive-delta
  - share-drive-item
  - list-drive-item-permissions
  - delete-drive-item-permission
  - create-drive-item-preview
  - list-drive-item-thumbnails
  - list-drive-item-versions
  - list-excel-tables
  - get-excel-table
  - list-excel-table-rows
  - add-excel-table-rows
  - update-excel-table-row
  - delete-excel-table-row
  - list-excel-worksheets
  - create-excel-chart
  - sort-excel-range
  - get-excel-range
  - update-excel-range
  - clear-excel-range
  - delete-excel-range
  - get-excel-range-format
  - format-excel-range
  - format-excel-range-border
  - format-excel-range-fill
  - format-excel-range-font
  - insert-excel-range
  - merge-excel-range
  - unmerge-excel-range
  - create-excel-table
  - get-excel-used-range
  - get-drive-root-item
  - search-onedrive-files
  - get-current-user
  - list-my-calendar-permissions
  - create-my-calendar-permission
  - update-my-calendar-permission
  - delete-my-calendar-permission
  - list-calendars
  - create-calendar
  - update-calendar
  - delete-calendar
  - get-specific-calendar-view
  - list-specific-calendar-events
  - create-specific-calendar-event
  - get-specific-calendar-event
  - update-specific-calendar-event
  - delete-specific-calendar-event
  - list-calendar-event-instances
  - get-calendar-view
  - list-calendar-view-delta
  - list-contact-folders
  - create-contact-folder
  - update-contact-folder
  - delete-contact-folder
  - list-contact-folder-child-folders
  - create-contact-child-folder
  - list-contact-folder-contacts
  - create-contact-in-folder
  - list-outlook-contacts
  - create-outlook-contact
  - get-outlook-contact
  - update-outlook-contact
  - delete-outlook-contact
  - list-drives
  - list-calendar-events
  - create-calendar-event
  - get-calendar-event
  - update-calendar-event
  - delete-calendar-event
  - accept-calendar-event
  - cancel-calendar-event
  - decline-calendar-event
  - dismiss-calendar-event-reminder
  - forward-calendar-event
  - snooze-calendar-event-reminder
  - tentatively-accept-calendar-event
  - list-calendar-events-delta
  - get-mail-tips
  - list-focused-inbox-overrides
  - create-focused-inbox-override
  - update-focused-inbox-override
  - delete-focused-inbox-override
  - get-mailbox-settings
  - update-mailbox-settings
  - list-mail-folders
  - create-mail-folder
  - update-mail-folder
  - delete-mail-folder
  - list-mail-child-folders
  - create-mail-child-folder
  - list-mail-rules
  - create-mail-rule
  - update-mail-rule
  - delete-mail-rule
  - list-mail-folder-messages
  - list-mail-folder-messages-delta
  - list-mail-messages
  - create-draft-email
  - get-mail-message
  - update-mail-message
  - delete-mail-message
  - get-mail-message-mime
  - list-mail-attachments
  - add-mail-attachment
  - delete-mail-attachment
  - create-mail-attachment-upload-session
  - copy-mail-message
  - create-forward-draft
  - create-reply-draft
  - create-reply-all-draft
  - forward-mail-message
  - move-mail-message
  - reply-mail-message
  - reply-all-mail-message
  - send-draft-message
  - list-onenote-notebooks
  - create-onenote-notebook
  - list-onenote-notebook-sections
  - create-onenote-section
  - list-onenote-pages
  - create-onenote-page
  - delete-onenote-page
  - get-onenote-page-content
  - list-onenote-section-groups
  - list-all-onenote-sections
  - list-onenote-section-pages
  - create-onenote-section-page
  - list-outlook-categories
  - create-outlook-category
  - list-supported-languages
  - list-supported-time-zones
  - upload-my-profile-photo
  - list-planner-tasks
  - send-mail
  - list-todo-task-lists
  - create-todo-task-list
  - update-todo-task-list
  - delete-todo-task-list
  - list-todo-tasks
  - create-todo-task
  - get-todo-task
  - update-todo-task
  - delete-todo-task
  - list-todo-linked-resources
  - create-todo-linked-resource
  - delete-todo-linked-resource
  - create-planner-bucket
  - get-planner-bucket
  - update-planner-bucket
  - delete-planner-bucket
  - get-planner-plan
  - list-plan-buckets
  - list-plan-tasks
  - create-planner-task
  - get-planner-task
  - update-planner-task
  - get-planner-task-details
  - update-planner-task-details
  - list-subscriptions
  - create-subscription
  - get-subscription
  - update-subscription
  - delete-subscription
  - reauthorize-subscription
  - get-my-profile
  - list-planner-task-messages
  - create-planner-task-message
  - delete-planner-task-message
  - parse-teams-url
  - download-bytes
  - download-bytes-to-file
  - get-download-url
smoke:
  reaches:
    - {tool: login, host: login.microsoftonline.com}
publish_image: true
