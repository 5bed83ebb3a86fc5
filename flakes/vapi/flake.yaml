name: vapi
description: Manage Vapi voice assistants and their tools, and make phone calls
category: ai
keywords: [voice agents, telephony, outbound calls]
upstream:
  repo: https://github.com/VapiAI/mcp-server
  package: "@vapi-ai/mcp-server"
  package_version: "0.0.11"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@vapi-ai/mcp-server/dist/index.js]
env:
  - {name: VAPI_TOKEN, required: true, secret: true, description: Your Vapi API key}
network: [api.vapi.ai]
tools:
  - list_assistants
  - create_assistant
  - get_assistant
  - update_assistant
  - list_calls
  - create_call
  - get_call
  - list_phone_numbers
  - get_phone_number
  - list_tools
  - get_tool
  - create_tool
  - update_tool
smoke:
  env:
    VAPI_TOKEN: placeholder
  reaches:
    - {tool: list_assistants, host: api.vapi.ai}
publish_image: true
