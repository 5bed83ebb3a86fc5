name: hubspot
description: Read and change HubSpot CRM records
category: crm
keywords: [sales, customers, contacts, deals, companies, leads, marketing]
upstream:
  package: "@hubspot/mcp-server"
  package_version: "0.4.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@hubspot/mcp-server/dist/index.js]
env:
  - name: PRIVATE_APP_ACCESS_TOKEN
    required: true
    secret: true
    description: A private app's token
network: [api.hubspot.com]
tools:
  - hubspot-get-user-details
  - hubspot-list-objects
  - hubspot-search-objects
  - hubspot-batch-create-associations
  - hubspot-get-association-definitions
  - hubspot-list-associations
  - hubspot-batch-create-objects
  - hubspot-batch-update-objects
  - hubspot-batch-read-objects
  - hubspot-list-properties
  - hubspot-get-property
  - hubspot-create-property
  - hubspot-update-property
  - hubspot-create-engagement
  - hubspot-get-engagement
  - hubspot-update-engagement
  - hubspot-generate-feedback-link
  - hubspot-get-schemas
  - hubspot-get-link
  - hubspot-list-workflows
  - hubspot-get-workflow
smoke:
  env:
    PRIVATE_APP_ACCESS_TOKEN: placeholder
  reaches:
    - {tool: hubspot-list-objects, host: api.hubspot.com}
publish_image: true
