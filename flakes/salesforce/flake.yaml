name: salesforce
description: Query and change Salesforce records, objects and Apex code, with a community server
category: crm
keywords: [soql, sosl, leads, opportunities, sfdc]
upstream:
  repo: https://github.com/tsmztech/mcp-server-salesforce
  package: "@tsmztech/mcp-server-salesforce"
  package_version: "0.0.6"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@tsmztech/mcp-server-salesforce/dist/index.js]
env:
  - {name: SALESFORCE_CONNECTION_TYPE, description: "User_Password (the default), or OAuth_2.0_Client_Credentials for a client ID and secret"}
  - {name: SALESFORCE_INSTANCE_URL, description: "Your org's address, such as https://example.my.salesforce.com. The default is https://login.salesforce.com"}
  - {name: SALESFORCE_USERNAME, description: Your user name}
  - {name: SALESFORCE_PASSWORD, secret: true, description: Your password}
  - {name: SALESFORCE_TOKEN, secret: true, description: "Your security token, if the org asks for one"}
  - {name: SALESFORCE_CLIENT_ID, description: A connected app's client ID}
  - {name: SALESFORCE_CLIENT_SECRET, secret: true, description: Its secret}
credentials:
  one_of:
    - [SALESFORCE_USERNAME, SALESFORCE_PASSWORD]
    - [SALESFORCE_CONNECTION_TYPE, SALESFORCE_INSTANCE_URL, SALESFORCE_CLIENT_ID, SALESFORCE_CLIENT_SECRET]
network: ["*.salesforce.com"]
tools:
  - salesforce_search_objects
  - salesforce_describe_object
  - salesforce_query_records
  - salesforce_aggregate_query
  - salesforce_dml_records
  - salesforce_manage_object
  - salesforce_manage_field
  - salesforce_manage_field_permissions
  - salesforce_search_all
  - salesforce_read_apex
  - salesforce_write_apex
  - salesforce_read_apex_trigger
  - salesforce_write_apex_trigger
  - salesforce_execute_anonymous
  - salesforce_manage_debug_logs
smoke:
  env: {SALESFORCE_USERNAME: placeholder, SALESFORCE_PASSWORD: placeholder}
  reaches:
    - {tool: salesforce_search_objects, host: login.salesforce.com}
publish_image: true
