name: sentry
description: Read issues, errors and traces in Sentry
category: observability
keywords: [crashes, exceptions, stack traces, bugs]
upstream:
  repo: https://github.com/getsentry/sentry-mcp
  package: "@sentry/mcp-server"
  package_version: "0.39.0"
  license: FSL-1.1-ALv2
runner: node
build:
  entrypoint: [node, node_modules/@sentry/mcp-server/dist/index.js]
env:
  - name: SENTRY_ACCESS_TOKEN
    required: true
    secret: true
    description: A user auth token
  - name: SENTRY_HOST
    description: For a self-hosted Sentry, such as sentry.example.com
  - name: OPENAI_API_KEY
    secret: true
    description: For the tools that search in plain language
waivers:
  - check: license
    reason: FSL-1.1 allows use but is not an open-source licence, so publish_image is off
tools:
  - find_organizations
  - find_projects
  - update_issue
  - search_events
  - analyze_issue_with_seer
  - search_issues
  - get_sentry_resource
  - search_sentry_tools
  - execute_sentry_tool
smoke:
  env:
    SENTRY_ACCESS_TOKEN: placeholder
  reaches:
    - {tool: search_events, host: sentry.io}
