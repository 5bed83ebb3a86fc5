name: auth0
description: Manage Auth0 applications, APIs and actions
category: identity
keywords: [authentication, oauth, login, sso, okta]
upstream:
  repo: https://github.com/auth0/auth0-mcp-server
  package: "@auth0/auth0-mcp-server"
  package_version: 0.1.0-beta.19
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@auth0/auth0-mcp-server/dist/index.js]
  system_packages: [libsecret-1-0]
args: [run]
env:
  - name: AUTH0_DOMAIN
    required: true
    description: Your tenant's domain, such as example.us.auth0.com
  - name: AUTH0_TOKEN
    required: true
    secret: true
    description: A Management API token
  - name: AUTH0_MCP_READ_ONLY
    description: With true, offers only the tools that read
  - name: AUTH0_MCP_ANALYTICS
    default: "false"
    description: Whether usage data is sent
mounts:
  - name: workspace
    target: /workspace
    writable: true
    optional: true
    multiple: true
    description: The projects in which credentials are saved
tools:
  - auth0_list_applications
  - auth0_get_application
  - auth0_create_application
  - auth0_update_application
  - auth0_save_credentials_to_file
  - auth0_list_resource_servers
  - auth0_get_resource_server
  - auth0_create_resource_server
  - auth0_update_resource_server
  - auth0_list_actions
  - auth0_get_action
  - auth0_create_action
  - auth0_update_action
  - auth0_deploy_action
  - auth0_list_logs
  - auth0_get_log
  - auth0_list_forms
  - auth0_get_form
  - auth0_create_form
  - auth0_update_form
  - auth0_create_application_grant
  - auth0_onboarding
  - auth0_get_quickstart_guide
smoke:
  env:
    AUTH0_DOMAIN: placeholder.invalid
    AUTH0_TOKEN: placeholder
  reaches:
    - {tool: auth0_list_applications, host: placeholder.invalid}
publish_image: true
