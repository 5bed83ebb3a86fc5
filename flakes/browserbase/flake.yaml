name: browserbase
description: Drive a hosted browser at Browserbase in plain language
category: browser
keywords: [website, web page, automation, cloud browser, stagehand]
upstream:
  package: "@browserbasehq/mcp-server-browserbase"
  package_version: "2.4.3"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@browserbasehq/mcp-server-browserbase/cli.js]
env:
  - name: BROWSERBASE_API_KEY
    required: true
    secret: true
    description: Your Browserbase key
  - name: BROWSERBASE_PROJECT_ID
    required: true
    description: Its project
  - name: GEMINI_API_KEY
    required: true
    secret: true
    description: For the model that plans the actions
tools:
  - browserbase_session_create
  - browserbase_session_close
  - browserbase_stagehand_navigate
  - browserbase_stagehand_act
  - browserbase_stagehand_extract
  - browserbase_stagehand_observe
  - browserbase_screenshot
  - browserbase_stagehand_get_url
  - browserbase_stagehand_agent
smoke:
  env:
    BROWSERBASE_API_KEY: placeholder
    BROWSERBASE_PROJECT_ID: placeholder
    GEMINI_API_KEY: placeholder
  reaches:
    - {tool: browserbase_stagehand_get_url, host: api.stagehand.browserbase.com}
publish_image: true
