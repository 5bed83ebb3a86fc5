name: chatwork
description: Read and send Chatwork messages, and manage rooms and tasks
category: communication
keywords: [chat, messaging, japan]
upstream:
  repo: https://github.com/chatwork/chatwork-mcp-server
  package: "@chatwork/mcp-server"
  package_version: "0.0.4"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@chatwork/mcp-server/dist/index.js]
env:
  - {name: CHATWORK_API_TOKEN, required: true, secret: true, description: Your Chatwork API token}
network: [api.chatwork.com]
tools:
  - get_me
  - get_my_status
  - list_my_tasks
  - list_contacts
  - list_rooms
  - create_room
  - get_room
  - update_room
  - delete_or_leave_room
  - list_room_members
  - update_room_members
  - list_room_messages
  - post_room_message
  - read_room_messages
  - unread_room_message
  - get_room_message
  - update_room_message
  - delete_room_message
  - list_room_tasks
  - create_room_task
  - get_room_task
  - update_room_task_status
  - list_room_files
  - get_room_file
  - get_room_link
  - create_room_link
  - update_room_link
  - delete_room_link
  - list_incoming_requests
  - accept_incoming_request
  - reject_incoming_request
smoke:
  env: {CHATWORK_API_TOKEN: placeholder}
  reaches:
    - {tool: list_rooms, host: api.chatwork.com}
publish_image: true
