name: line
description: Send messages from a LINE Official Account
category: communication
keywords: [chat, bot, messenger]
upstream:
  repo: https://github.com/line/line-bot-mcp-server
  package: "@line/line-bot-mcp-server"
  package_version: "0.5.0"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@line/line-bot-mcp-server/dist/index.js]
env:
  - name: CHANNEL_ACCESS_TOKEN
    required: true
    secret: true
    description: The channel's token
  - name: DESTINATION_USER_ID
    description: The default recipient
network: [api.line.me]
tools:
  - push_text_message
  - push_flex_message
  - broadcast_text_message
  - broadcast_flex_message
  - get_profile
  - get_message_quota
  - get_rich_menu_list
  - delete_rich_menu
  - set_rich_menu_default
  - cancel_rich_menu_default
  - create_rich_menu
  - get_follower_ids
smoke:
  env:
    CHANNEL_ACCESS_TOKEN: FILL_placeholder
  reaches:
    - {tool: get_rich_menu_list, host: api.line.me}
publish_image: true
