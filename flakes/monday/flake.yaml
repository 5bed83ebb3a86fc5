name: monday
description: Work with boards, items, docs, forms and automations in monday.com
category: productivity
keywords: [project management, tasks, kanban, sprints, work os]
upstream:
  repo: https://github.com/mondaycom/monday-ai
  package: "@mondaydotcomorg/monday-api-mcp"
  package_version: 3.3.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@mondaydotcomorg/monday-api-mcp/dist/index.js]
env:
  - {name: MONDAY_TOKEN, required: true, secret: true, description: Your personal API token}
# Attached files come from the storage address that the API names.
network: [monday.com, "*.monday.com", wkf.ms, files-monday-com.s3.amazonaws.com]
tools:
  - delete_item
  - get_board_items_page
  - create_item
  - create_update
  - get_updates
  - create_update_in_monday
  - get_board_schema
  - get_board_activity
  - get_board_info
  - get_full_board_data
  - list_users_and_teams
  - change_item_column_values
  - move_item_to_group
  - create_board
  - create_form
  - update_form
  - get_form
  - form_questions_editor
  - create_form_submission
  - create_column
  - update_column
  - create_group
  - delete_column
  - get_column_type_info
  - create_custom_activity
  - create_notification
  - create_timeline_item
  - fetch_custom_activity
  - read_docs
  - workspace_info
  - list_workspaces
  - create_doc
  - add_content_to_doc
  - update_doc
  - update_workspace
  - update_folder
  - create_workspace
  - create_folder
  - move_object
  - create_dashboard
  - all_widgets_schema
  - create_widget
  - board_insights
  - search
  - get_user_context
  - update_assets_on_item
  - get_assets
  - get_notetaker_meetings
  - create_view
  - update_view
  - create_view_table
  - update_view_table
  - undo_action
  - get_object_schemas
  - create_object_schema
  - update_object_schema
  - delete_object_schema
  - delete_object_schema_columns
  - manage_object_schema_board_connection
  - manage_object_schema_columns
  - set_object_schema_column_active_state
  - get_asset_upload_url
  - finalize_asset_upload
  - link_board_items_workflow
  - fetch_file_content
  - manage_agent
  - manage_agent_triggers
  - manage_agent_skills
  - manage_agent_knowledge
  - agent_catalog
  - list_automations
  - manage_automations
  - create_automation
  - get_automation_runs
  - get_automation_statistics
  - create_workflow
  - update_workflow
  - plan_workflow
  - publish_workflow
  - configure_ai_column
  - remove_ai_from_column
  - get_monday_dev_sprints_boards
  - get_sprints_metadata
  - get_sprint_summary
smoke:
  env: {MONDAY_TOKEN: placeholder}
  reaches:
    - {tool: get_user_context, host: api.monday.com}
publish_image: true
