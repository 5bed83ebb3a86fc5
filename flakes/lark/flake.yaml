name: lark
description: Work with Feishu and Lark documents, tables and chats
category: communication
keywords: [messages, bytedance]
upstream:
  package: "@larksuiteoapi/lark-mcp"
  package_version: "0.5.1"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@larksuiteoapi/lark-mcp/dist/cli.js]
  system_packages: [libsecret-1-0]
  build_packages: [g++, make, python3, libsecret-1-dev, pkg-config]
  install_scripts: [keytar]
args: [mcp]
env:
  - name: APP_ID
    required: true
    description: The app's ID, such as cli_a1b2c3
  - name: APP_SECRET
    required: true
    secret: true
    description: Its secret
  - name: USER_ACCESS_TOKEN
    secret: true
    description: To act as a user
  - name: LARK_DOMAIN
    description: The API's URL, such as https://open.larksuite.com for Lark instead of Feishu
  - name: LARK_TOOLS
    description: The tools to offer
waivers:
  - check: install-scripts
    reason: keytar is a native module that the server loads when it starts; its script compiles it, without a network
  - check: hidden-characters
    reason: Two zero-width spaces stand inside the words "How to obtain thread_id", and hide no text
tools:
  - bitable_v1_app_create
  - bitable_v1_appTable_create
  - bitable_v1_appTableField_list
  - bitable_v1_appTable_list
  - bitable_v1_appTableRecord_create
  - bitable_v1_appTableRecord_search
  - bitable_v1_appTableRecord_update
  - contact_v3_user_batchGetId
  - docx_v1_document_rawContent
  - drive_v1_permissionMember_create
  - im_v1_chat_create
  - im_v1_chat_list
  - im_v1_chatMembers_get
  - im_v1_message_create
  - im_v1_message_list
  - wiki_v1_node_search
  - wiki_v2_space_getNode
  - docx_builtin_search
  - docx_builtin_import
smoke:
  env:
    APP_ID: placeholder
    APP_SECRET: placeholder
  reaches:
    - {tool: bitable_v1_appTableField_list, host: open.feishu.cn}
publish_image: true
