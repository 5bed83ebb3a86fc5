name: trello
description: Manage Trello boards, lists, cards and checklists
category: productivity
keywords: [kanban, tasks, project management]
upstream:
  repo: https://github.com/delorenj/mcp-server-trello
  package: "@delorenj/mcp-server-trello"
  package_version: 1.8.1
  license: MIT
runner: bun
build:
  entrypoint: [bun, node_modules/@delorenj/mcp-server-trello/build/index.js]
env:
  - {name: TRELLO_API_KEY, required: true, secret: true, description: Your Trello API key}
  - {name: TRELLO_TOKEN, required: true, secret: true, description: A token for that key}
  - {name: TRELLO_BOARD_ID, description: The board to use when a call names none}
  - {name: TRELLO_ALLOWED_WORKSPACES, description: "The IDs of the only workspaces to use, separated by commas"}
mounts:
  - {name: files, target: /files, optional: true, description: A folder with files to attach to cards}
state: [/home/mcp/.trello-mcp]
network: [api.trello.com, trello.com]
tools:
  - get_cards_by_list_id
  - get_lists
  - get_recent_activity
  - add_card_to_list
  - update_card_details
  - archive_card
  - watch_card
  - watch_list
  - move_card
  - add_list_to_board
  - archive_list
  - update_list
  - update_list_position
  - get_my_cards
  - attach_image_to_card
  - attach_file_to_card
  - attach_data_to_card
  - attach_image_data_to_card
  - list_boards
  - set_active_board
  - list_workspaces
  - create_board
  - set_active_workspace
  - list_boards_in_workspace
  - get_active_board_info
  - get_card
  - add_comment
  - update_comment
  - delete_comment
  - get_card_comments
  - create_checklist
  - get_checklist_items
  - add_checklist_item
  - find_checklist_items_by_description
  - get_acceptance_criteria
  - get_checklist_by_name
  - update_checklist_item
  - delete_checklist_item
  - get_board_members
  - assign_member_to_card
  - remove_member_from_card
  - get_board_labels
  - create_label
  - update_label
  - delete_label
  - copy_card
  - copy_checklist
  - add_cards_to_list
  - get_board_custom_fields
  - update_card_custom_field
  - get_card_history
  - download_attachment
  - get_health
  - get_health_detailed
  - get_health_metadata
  - get_health_performance
  - perform_system_repair
smoke:
  env: {TRELLO_API_KEY: placeholder, TRELLO_TOKEN: placeholder}
  reaches:
    - {tool: list_boards, host: api.trello.com}
publish_image: true
