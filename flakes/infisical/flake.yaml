name: infisical
description: Read and manage secrets, projects and environments in Infisical
category: security
keywords: [vault, credentials, secret manager]
upstream:
  repo: https://github.com/Infisical/infisical-mcp-server
  package: "@infisical/mcp"
  package_version: 0.0.24
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@infisical/mcp/dist/index.js]
env:
  - {name: INFISICAL_UNIVERSAL_AUTH_CLIENT_ID, description: The client ID of a machine identity}
  - {name: INFISICAL_UNIVERSAL_AUTH_CLIENT_SECRET, secret: true, description: Its client secret}
  - {name: INFISICAL_AUTH_METHOD, description: "Set it to access-token to use INFISICAL_TOKEN. The default is universal-auth"}
  - {name: INFISICAL_TOKEN, secret: true, description: A personal or machine access token}
  - {name: INFISICAL_HOST_URL, description: "Another instance than https://app.infisical.com, such as http://localhost:8080"}
  - {name: INFISICAL_ENABLED_TOOLS, description: "The only tools to offer, such as list-projects,get-secret"}
  - {name: INFISICAL_MASK_SECRET_VALUES, description: "With true, hides the values of secrets from the model"}
credentials:
  one_of:
    - [INFISICAL_UNIVERSAL_AUTH_CLIENT_ID, INFISICAL_UNIVERSAL_AUTH_CLIENT_SECRET]
    - [INFISICAL_AUTH_METHOD, INFISICAL_TOKEN]
waivers:
  - {check: unmarked-secret, reason: INFISICAL_MASK_SECRET_VALUES is true or false and INFISICAL_AUTH_METHOD names a method}
tools:
  - create-secret
  - delete-secret
  - update-secret
  - list-secrets
  - get-secret
  - create-project
  - create-environment
  - create-folder
  - invite-members-to-project
  - list-projects
smoke:
  env: {INFISICAL_UNIVERSAL_AUTH_CLIENT_ID: placeholder, INFISICAL_UNIVERSAL_AUTH_CLIENT_SECRET: placeholder}
  reaches:
    - {tool: list-projects, host: app.infisical.com}
publish_image: true
