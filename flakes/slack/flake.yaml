name: slack
description: Read and post in Slack channels
category: communication
keywords: [chat, messages, threads]
upstream:
  package: "@modelcontextprotocol/server-slack"
  package_version: "2025.4.25"
  license: MIT
  archived: true
runner: node
build:
  entrypoint: [node, node_modules/@modelcontextprotocol/server-slack/dist/index.js]
env:
  - name: SLACK_BOT_TOKEN
    required: true
    secret: true
    description: The bot's token
  - name: SLACK_TEAM_ID
    required: true
    description: The workspace's ID, such as T01234567
  - name: SLACK_CHANNEL_IDS
    description: The channels to list, such as C01234567,C76543210
network: [slack.com]
tools:
  - slack_list_channels
  - slack_post_message
  - slack_reply_to_thread
  - slack_add_reaction
  - slack_get_channel_history
  - slack_get_thread_replies
  - slack_get_users
  - slack_get_user_profile
smoke:
  env:
    SLACK_BOT_TOKEN: xoxb-placeholder
    SLACK_TEAM_ID: T01234567
  reaches:
    - {tool: slack_list_channels, host: slack.com}
publish_image: true
